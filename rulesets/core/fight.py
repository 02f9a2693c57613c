"""Two units in melee over several rounds, followed through every pair of their states."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulesets.core import limits
from rulesets.core.allocation import States, Target, Volley
from rulesets.core.attack import too_many_wounds
from rulesets.core.chance import NEGLIGIBLE, Chances, mean
from rulesets.core.errors import BadInput
from rulesets.core.fields import choice, number

SIDES = {"first": "The first side", "second": "The second side"}
CHARGER = choice("charger", "Who charged", SIDES | {"neither": "Neither"}, "first")
ROUNDS = number("rounds", "Most rounds", 1, limits.FIGHT_ROUNDS, limits.FIGHT_ROUNDS)
_SETTLED = 1e-13


@dataclass(eq=False)
class Strike:
    """A side's attacks, one entry a model. As it loses models it loses the first entries."""

    side: int
    models: Sequence[Volley | None]
    by_mounts: bool = False


# The strikes of a round in order. Those in one inner list are made at the same time.
Round = list[list[Strike]]


@dataclass(frozen=True)
class FightOdds:
    """`endings` has a row a round: the first side wins, the second wins, a draw."""

    endings: Chances
    slain: tuple[Chances, Chances]
    steps: list[tuple[str, list[str]]]
    leaves_out: Sequence[str]

    @property
    def wins(self) -> tuple[float, float]:
        return float(self.endings[:, 0].sum()), float(self.endings[:, 1].sum())

    @property
    def draw(self) -> float:
        return float(self.endings[:, 2].sum())

    @property
    def unfinished(self) -> float:
        left = 1 - float(self.endings.sum())
        return left if left > 1e-9 else 0.0

    @property
    def mean_rounds(self) -> float | None:
        """Of the fights that end."""
        ended = self.endings.sum(axis=1)
        return mean(ended / ended.sum()) + 1 if ended.any() else None

    def as_data(self) -> dict[str, Any]:
        names = ("first", "second", "draw")
        return {
            "wins": list(self.wins),
            "draw": self.draw,
            "unfinished": self.unfinished,
            "mean_rounds": self.mean_rounds,
            "rounds": [dict(zip(names, row, strict=True)) for row in self.endings.tolist()],
            "slain": [side.tolist() for side in self.slain],
            "steps": [{"name": name, "steps": steps} for name, steps in self.steps],
            "leaves_out": list(self.leaves_out),
        }


def fighting_unit(
    side: int, models: int, wounds: int, leader_wounds: int | None = None, mount_wounds: int = 0
) -> Target:
    size = ((models - 1) * wounds + (leader_wounds or wounds)) * (mount_wounds + 1)
    if size > limits.FIGHT_WOUNDS:
        cause = too_many_wounds(size, mount_wounds, limits.FIGHT_WOUNDS)
        raise BadInput(f"sides[{side}].wounds", f"{cause} in a fight")
    return Target(models, wounds, leader_wounds, mount_wounds)


def fight(
    units: Sequence[Target], first: Round, later: Round, rounds: int
) -> tuple[Chances, tuple[Chances, Chances]]:
    """How each round may end it, and each side's losses when it is over."""
    both = np.outer(units[0].unharmed(), units[1].unharmed())
    ended = np.zeros_like(both)
    endings: list[Sequence[float]] = []
    exchanges = [_Exchange(units, strikes) for strikes in first]
    while len(endings) < rounds and both.sum() > _SETTLED:
        if len(endings) == 1:
            exchanges = [_Exchange(units, strikes) for strikes in later]
        for exchange in exchanges:
            both = exchange.resolve(both)
        endings.append((both[:-1, -1].sum(), both[-1, :-1].sum(), both[-1, -1]))
        going_on = np.zeros_like(both)
        going_on[:-1, :-1] = both[:-1, :-1]
        ended += both - going_on
        both = np.where(going_on > NEGLIGIBLE, going_on, 0.0)
    ended += both
    slain = units[0].slain_chances(ended.sum(axis=1)), units[1].slain_chances(ended.sum(axis=0))
    return np.array(endings), slain


class _Blows:
    """What one side does to the other, as a matrix for each number of models that it has left."""

    def __init__(self, unit: Target, enemy: Target, strikes: list[Strike]) -> None:
        # Each time a model or a mount falls, the side moves to its next, weaker matrix.
        alive = unit.models - np.array(unit.slain)
        mounts = alive - (unit.mount_lost == unit.mount_wounds)
        left = [mounts if each.by_mounts else alive for each in strikes]
        strengths, index = np.unique(np.maximum(left, 0).T, axis=0, return_inverse=True)
        self.of_state: States = index.ravel()
        self.matrices = np.empty((len(strengths), enemy.size, enemy.size))
        products = [_Product(each, enemy) for each in strikes]
        for row, strength in enumerate(strengths):
            matrix, *others = (each.of(n) for each, n in zip(products, strength, strict=True))
            for other in others:
                matrix = matrix @ other
            self.matrices[row] = matrix
        # No blow moves the enemy further than this, which bounds the work of a tied exchange.
        before, after = np.nonzero(self.matrices.max(axis=0) > NEGLIGIBLE)
        self.reach = int((after - before).max()) + 1


class _Product:
    """A strike's matrix for a growing number of models."""

    def __init__(self, strike: Strike, enemy: Target) -> None:
        self.waiting = list(strike.models)
        self.singles = {each: enemy.matrix(each) for each in set(strike.models) if each}
        self.matrix, self.models = np.eye(enemy.size), 0

    def of(self, models: int) -> Chances:
        while self.models < models:
            self.models += 1
            if self.waiting and (volley := self.waiting.pop()):
                self.matrix = self.singles[volley] @ self.matrix
                # Tiny numbers would underflow later, which processors are very slow at.
                self.matrix[self.matrix < NEGLIGIBLE**2] = 0.0
        return self.matrix


class _Exchange:
    """Strikes made at the same time."""

    def __init__(self, units: Sequence[Target], strikes: list[Strike]) -> None:
        self.blows = {
            side: _Blows(units[side], units[1 - side], own)
            for side in (0, 1)
            if (own := [strike for strike in strikes if strike.side == side])
        }

    def resolve(self, both: Chances) -> Chances:
        if len(self.blows) == 2:
            return self._together(both)
        [(side, blows)] = self.blows.items()
        rows = both.T if side else both
        after = np.zeros(rows.shape)
        for state in np.flatnonzero(rows.any(axis=1)):
            after[state] = rows[state] @ blows.matrices[blows.of_state[state]]
        return after.T if side else after

    def _together(self, both: Chances) -> Chances:
        first, second = self.blows[0], self.blows[1]
        after = np.zeros_like(both)
        for state in np.flatnonzero(both.any(axis=1)):
            others = np.flatnonzero(both[state])
            low, high = others[0], others[-1] + 1
            own, theirs = slice(state, state + second.reach), slice(low, high + first.reach)
            taken = second.matrices[second.of_state[low:high], state, own]
            dealt = first.matrices[first.of_state[state], low:high, theirs]
            after[own, theirs] += (taken.T * both[state, low:high]) @ dealt
        return after
