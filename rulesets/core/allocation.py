"""Landing attacks on a unit, one at a time, on the model that is already wounded.

A unit's state is the number of wounds that it has lost. Cavalry has several states for each such
number, which count the wounds lost by the mount that is under attack. The last state is a wipe-out.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulesets.core.chance import NEGLIGIBLE, Chances, repeated, successes
from rulesets.core.dice import Dice
from rulesets.core.steps import Outcome, damage_chances

States = NDArray[np.intp]

# Up to this many attacks times states, plain Python is quicker than calling into numpy.
BY_HAND = 200
_BATCH = 16


@dataclass(slots=True, eq=False)
class Volley:
    """All the attacks made with one weapon, and the reasoning behind them in words."""

    name: str
    models: int
    attacks: Dice
    attack: Outcome
    steps: list[str] = field(default_factory=list)
    on_foot: Outcome = None  # the same attack at a rider whose mount is slain
    behind: "Volley | None" = None  # what an attack that slays goes on to do to the next model


class Blow(NamedTuple):
    amount: int
    mortal: bool
    to_mount: bool
    dazes: bool = False


class Target:
    """The unit that is attacked. Its last model, the leader, may have more wounds."""

    MARKS = 1  # how many ways the wounded model may be marked, as in `Dazable`

    def __init__(
        self, models: int, wounds: int, leader_wounds: int | None = None, mount_wounds: int = 0
    ) -> None:
        self.models, self.wounds, self.mount_wounds = models, wounds, mount_wounds
        self.leader_wounds = leader_wounds or wounds
        self.total = (models - 1) * wounds + self.leader_wounds
        self.split = (mount_wounds + 1) * self.MARKS  # states for each number of lost wounds
        self.size = self.total * self.split + 1
        self.each = each = wounds * self.split  # how many states an ordinary model has
        self.slain = [state // each for state in range((models - 1) * each)]
        self.slain += [models - 1] * (self.size - 1 - len(self.slain)) + [models]
        # For each state, the unit's total of lost wounds at which its next model dies.
        self.next_death = [
            (slain + 1) * wounds if slain < models - 1 else self.total for slain in self.slain
        ]

    @cached_property
    def lost(self) -> States:
        return np.arange(self.size) // self.split

    @cached_property
    def mount_lost(self) -> States:
        return np.arange(self.size) % (self.mount_wounds + 1)

    @cached_property
    def _next_death(self) -> States:
        return np.array(self.next_death)

    def unharmed(self) -> Chances:
        chances = np.zeros(self.size)
        chances[0] = 1.0
        return chances

    def after(self, blow: Blow) -> States:
        """The state that each state moves to under this blow."""
        split = self.split
        if blow.to_mount:
            mount_lost = np.minimum(self.mount_lost + blow.amount, self.mount_wounds)
            return np.minimum(self.lost * split + mount_lost, self.size - 1)
        most = self.total if blow.mortal else self._next_death
        lost: States = np.minimum(self.lost + blow.amount, most)
        if not self.mount_wounds:
            return lost
        same_model: NDArray[np.bool_] = lost < self._next_death
        return lost * split + self.mount_lost * same_model

    def _blows(self, attack: Outcome) -> dict[Blow, float]:
        most = max(self.wounds, self.leader_wounds, self.mount_wounds)
        blows: dict[Blow, float] = {}
        for damage, reached in damage_chances(attack).items():
            for amount, chance in damage.amount.totals().items():
                if amount:
                    amount = amount if damage.mortal else min(amount, most)
                    blow = Blow(amount, damage.mortal, damage.to_mount, damage.dazes)
                    blows[blow] = blows.get(blow, 0.0) + reached * chance
        return blows

    def moves(self, volley: Volley) -> tuple[float, States, Chances]:
        """What one of the volley's attacks can do to the unit.

        Returns the chance of any harm, the states that harm leads to, and the chance of each of
        those given harm. The two tables have a row for each blow and a column for each state.
        """
        blows = self._blows(volley.attack)
        on_foot = self._blows(volley.on_foot) if self.mount_wounds else {}
        harms = max(sum(blows.values()), sum(on_foot.values()))
        kinds = list(blows | on_foot)
        leads_to = [self.after(blow) for blow in kinds]
        shares = np.array([[blows.get(blow, 0.0) / harms] for blow in kinds])
        if self.mount_wounds and harms:
            foot_shares = np.array([[on_foot.get(blow, 0.0) / harms] for blow in kinds])
            shares = np.where(self.mount_lost < self.mount_wounds, shares, foot_shares)
            # `harms` is the higher of the chances mounted and on foot. In the states with the
            # lower chance, the difference is a blow that does nothing.
            shares = np.vstack([shares, np.maximum(1 - shares.sum(axis=0), 0.0)])
            leads_to.append(np.arange(self.size))
        return min(harms, 1.0), np.array(leads_to), shares

    def suffer(self, chances: Chances, volley: Volley) -> Chances:
        """The chance of each of the unit's states after a volley.

        Harmful attacks are applied one by one, and the result after n of them is weighted by the
        chance that exactly n do harm. This stops once the unit is all but certain to be wiped out.
        """
        attacks = volley.models * volley.attacks.highest
        if volley.behind:
            return self._pierced(chances, volley)
        if attacks * self.size <= BY_HAND and not volley.attacks.handfuls and self.split == 1:
            return self._suffer_by_hand(chances.tolist(), self._blows(volley.attack), attacks)
        harms, leads_to, shares = self.moves(volley)
        if not harms:
            return chances
        counts = repeated(successes(volley.attacks.totals(), harms), volley.models)
        counts = counts[: np.flatnonzero(counts > NEGLIGIBLE)[-1] + 1]
        leads_to, result = leads_to.ravel(), np.zeros(self.size)
        for start in range(0, len(counts), _BATCH):
            if start and chances[:-1].sum() * (rest := counts[start:].sum()) < NEGLIGIBLE:
                result[-1] += rest
                break
            weights = counts[start : start + _BATCH]
            stepped: list[Any] = [chances]
            for _ in range(len(weights)):
                stepped.append(np.bincount(leads_to, (shares * stepped[-1]).ravel(), self.size))
            chances = stepped.pop()
            result += weights.dot(stepped)
        return result

    def _pierced(self, chances: Chances, volley: Volley) -> Chances:
        """The chances after attacks that go on from model to model for as long as they slay."""
        slain, ranks = np.array(self.slain), []
        rank: Volley | None = volley
        while rank and (moves := self.moves(rank))[0]:
            harms, leads_to, shares = moves
            ranks.append((harms, leads_to.ravel(), harms * shares, slain[leads_to] > slain))
            rank = rank.behind
        result = np.zeros(self.size)
        for weight in repeated(volley.attacks.chances(), volley.models):
            result += weight * chances
            flying, chances = chances, np.zeros(self.size)
            for harms, leads_to, shares, slays in ranks:
                moved = shares * flying
                chances += (1 - harms) * flying
                chances += np.bincount(leads_to, (moved * ~slays).ravel(), self.size)
                flying = np.bincount(leads_to, (moved * slays).ravel(), self.size).astype(float)
            chances += flying
        return result

    def _suffer_by_hand(
        self, chances: list[float], blows: dict[Blow, float], attacks: int
    ) -> Chances:
        moves = [
            (state, min(state + amount, self.total if mortal else self.next_death[state]), chance)
            for state in range(self.total)
            for (amount, mortal, *_), chance in blows.items()
        ]
        for _ in range(attacks):
            before = chances.copy()
            for state, after, chance in moves:
                moved = before[state] * chance
                chances[after] += moved
                chances[state] -= moved
        return np.array(chances)

    def slain_chances(self, chances: Chances) -> Chances:
        slain = [0.0] * (self.models + 1)
        for models, chance in zip(self.slain, chances.tolist(), strict=True):
            slain[models] += chance
        return np.array(slain)
