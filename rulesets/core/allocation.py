"""Landing attacks on a unit, one at a time, on the model that is already wounded.

A unit's state is the number of wounds that it has lost. For cavalry each of those is split
by the wounds lost by the mount of the model under attack. The last state is a wipe-out.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from rulesets.core.chance import NEGLIGIBLE, Chances, repeated, successes
from rulesets.core.dice import Dice
from rulesets.core.steps import Outcome, damage_chances

States = NDArray[np.intp]


@dataclass(slots=True, eq=False)
class Volley:
    """All the attacks made with one weapon, and the reasoning behind them in words."""

    name: str
    models: int
    attacks: Dice
    attack: Outcome
    steps: list[str] = field(default_factory=list)
    on_foot: Outcome = None  # the same attack at a rider whose mount is slain


class Target:
    """A unit as damage sees it. Its last model, the leader, may have more wounds."""

    def __init__(
        self, models: int, wounds: int, leader_wounds: int | None = None, mount_wounds: int = 0
    ) -> None:
        self.models, self.wounds, self.mount_wounds = models, wounds, mount_wounds
        self.total = (models - 1) * wounds + (leader_wounds or wounds)
        self.size = self.total * (mount_wounds + 1) + 1
        self.lost: States
        self.mount_lost: States
        self.lost, self.mount_lost = np.divmod(np.arange(self.size), mount_wounds + 1)
        self.slain = np.minimum(self.lost // wounds, models - 1)
        self.lost_at_next_death = (self.slain + 1) * wounds
        self.lost_at_next_death[self.slain == models - 1] = self.total
        self.slain[-1] = models

    def unharmed(self) -> Chances:
        chances = np.zeros(self.size)
        chances[0] = 1.0
        return chances

    def after(self, amount: int, mortal: bool, to_mount: bool) -> States:
        """The state that each state moves to when it takes this damage."""
        if to_mount:
            mount_lost = np.minimum(self.mount_lost + amount, self.mount_wounds)
            return np.minimum(self.lost * (self.mount_wounds + 1) + mount_lost, self.size - 1)
        lost: States = np.minimum(
            self.lost + amount, self.total if mortal else self.lost_at_next_death
        )
        if not self.mount_wounds:
            return lost
        same_model: NDArray[np.bool_] = lost < self.lost_at_next_death
        return lost * (self.mount_wounds + 1) + self.mount_lost * same_model

    def _blows(self, attack: Outcome) -> dict[tuple[int, bool, bool], float]:
        most = max(self.wounds, self.total - (self.models - 1) * self.wounds, self.mount_wounds)
        blows: dict[tuple[int, bool, bool], float] = {}
        for damage, reached in damage_chances(attack).items():
            for amount, chance in damage.amount.totals().items():
                if amount:
                    amount = amount if damage.mortal else min(amount, most)
                    blow = (amount, damage.mortal, damage.to_mount)
                    blows[blow] = blows.get(blow, 0.0) + reached * chance
        return blows

    def moves(self, volley: Volley) -> tuple[float, States, Chances]:
        """The chance that one attack harms the unit; then, given that it does, the states that
        it may lead to (a row for each blow, a column for each state) and their chances."""
        blows = self._blows(volley.attack)
        on_foot = self._blows(volley.on_foot) if self.mount_wounds else {}
        harms = max(sum(blows.values()), sum(on_foot.values()))
        kinds = list(blows | on_foot)
        leads_to = [self.after(*blow) for blow in kinds]
        shares = np.array([[blows.get(blow, 0.0) / harms] for blow in kinds])
        if self.mount_wounds and harms:
            foot_shares = np.array([[on_foot.get(blow, 0.0) / harms] for blow in kinds])
            shares = np.where(self.mount_lost < self.mount_wounds, shares, foot_shares)
            # One of the two attacks is the less likely to harm: the difference stays put.
            shares = np.vstack([shares, np.maximum(1 - shares.sum(axis=0), 0.0)])
            leads_to.append(np.arange(self.size))
        return min(harms, 1.0), np.array(leads_to), shares

    def suffer(self, chances: Chances, volley: Volley) -> Chances:
        """The unit's chances after a volley.

        Only attacks that do harm are stepped through, each weighted by the chance that exactly
        that many do. The stepping stops once the unit is surely dead.
        """
        harms, leads_to, shares = self.moves(volley)
        if not harms:
            return chances
        counts = repeated(successes(volley.attacks.totals(), harms), volley.models)
        leads_to, size = leads_to.ravel(), self.size
        result = np.zeros(size)
        for start in range(0, len(counts), 16):
            if start and chances[:-1].sum() < NEGLIGIBLE:
                result[-1] += counts[start:].sum()
                break
            weights = counts[start : start + 16]
            stepped = np.empty((len(weights), size))
            for row in range(len(weights)):
                stepped[row] = chances
                chances = np.bincount(leads_to, (shares * chances).ravel(), size)  # type: ignore[assignment]
            result += weights @ stepped
        return result

    def matrix(self, volley: Volley) -> Chances:
        """From each state (row) to each state (column), under one model's attacks."""
        harms, leads_to, shares = self.moves(volley)
        stay = np.eye(self.size)
        if not harms:
            return stay
        blow = np.zeros_like(stay)
        for states, share in zip(leads_to, shares, strict=True):
            blow[np.arange(self.size), states] += share
        counts = successes(volley.attacks.totals(), harms)
        matrix: Chances = counts[-1] * stay
        for chance in counts[-2::-1]:
            matrix = matrix @ blow + chance * stay
        return matrix

    def slain_chances(self, chances: Chances) -> Chances:
        return np.bincount(self.slain, chances, self.models + 1).astype(np.float64, copy=False)
