"""Two units in melee over several rounds, followed through every pair of their states."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulesets.core import limits
from rulesets.core.allocation import Target
from rulesets.core.attack import checked_target
from rulesets.core.chance import Chances, mean
from rulesets.core.errors import BadInput
from rulesets.core.exchange import Exchange, Strike
from rulesets.core.fields import choice, number
from rulesets.core.work import TooMuchWork, Work

SIDES = {"first": "The first side", "second": "The second side"}
CHARGER = choice("charger", "Who charged", SIDES | {"neither": "Neither"}, "first")
ROUNDS = number("rounds", "Most rounds", 1, limits.FIGHT_ROUNDS, limits.FIGHT_ROUNDS)
_SETTLED = 1e-13


# The strikes of a round in order. Those in one inner list are made at the same time.
Round = list[list[Strike]]


@dataclass(frozen=True)
class FightOdds:
    """`endings` has a row for each round: the chances of either side winning, and of a draw."""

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
        """The mean length of the fights that end."""
        ended = self.endings.sum(axis=1)
        return mean(ended / ended.sum()) + 1 if ended.any() else None

    def as_data(self) -> dict[str, Any]:
        names = ("first", "second", "draw")
        return {
            "wins": list(self.wins),
            "draw": self.draw,
            "unfinished": self.unfinished,
            "mean_rounds": self.mean_rounds,
            "endings": [dict(zip(names, row, strict=True)) for row in self.endings.tolist()],
            "slain": [side.tolist() for side in self.slain],
            "steps": [{"name": name, "lines": lines} for name, lines in self.steps],
            "leaves_out": list(self.leaves_out),
        }


def fighting_unit(
    side: int, models: int, wounds: int, leader_wounds: int | None = None, mount_wounds: int = 0
) -> Target:
    place = f"sides[{side}]"
    if models > limits.FIGHT_MODELS:
        cause = f"arm {models:,} models; the limit is {limits.FIGHT_MODELS} in a fight"
        raise BadInput(f"{place}.weapons", cause)
    largest = max(wounds, leader_wounds or 0) * (mount_wounds + 1)
    most = min(limits.FIGHT_WOUNDS, limits.FIGHT_BULK // largest)
    because = f", when one model has {largest:,}" if most < limits.FIGHT_WOUNDS else ""
    when = f" in a fight{because}"
    return checked_target(place, models, wounds, leader_wounds, mount_wounds, most, when)


def fight(
    units: Sequence[Target],
    first: Round,
    later: Round,
    rounds: int,
    steps: list[tuple[str, list[str]]],
    leaves_out: Sequence[str],
) -> FightOdds:
    going_on = [unit.unharmed() for unit in units]
    ended = [np.zeros(unit.size) for unit in units]
    both, work = np.outer(*going_on), Work()
    endings: list[Sequence[float]] = []
    exchanges: list[Exchange] = []
    while len(endings) < rounds and going_on[0].sum() > _SETTLED:
        try:
            if len(endings) < 2:
                exchanges = [Exchange(units, each, work) for each in (later if endings else first)]
            for exchange in exchanges:
                # Skip the rest of the first round if one side is certainly wiped out already.
                if endings or both[:-1, :-1].any():
                    both = exchange.resolve(both)
        except TooMuchWork:
            stopped = f"Rounds after round {len(endings)}: the fight is too large to follow."
            leaves_out = [stopped, *leaves_out]
            break
        # The budget starts after the first round, whose cost the limits on a side already bound.
        work.budget = limits.FIGHT_WORK
        won, lost, draw = both[:-1, -1], both[-1, :-1], both[-1, -1]
        endings.append((won.sum(), lost.sum(), draw))
        ended[0] += np.append(won, lost.sum() + draw)
        ended[1] += np.append(lost, won.sum() + draw)
        both[:, -1] = both[-1] = 0.0
        going_on = [both.sum(axis=1), both.sum(axis=0)]
    slain = [units[side].slain_chances(ended[side] + going_on[side]) for side in (0, 1)]
    return FightOdds(np.array(endings), (slain[0], slain[1]), steps, leaves_out)
