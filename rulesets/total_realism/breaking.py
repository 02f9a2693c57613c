"""A melee in which the loser of each round takes a break test.

Who won a round depends on the wounds lost in that round alone. So the chances are split by the
first side's lead in wounds before the round, and each part is fought by itself.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from rulesets.core import limits
from rulesets.core.allocation import Target
from rulesets.core.chance import Chances, two_d6_at_most
from rulesets.core.exchange import Exchange
from rulesets.core.fields import Values
from rulesets.core.fight import FightOdds, Round
from rulesets.core.work import TooMuchWork, Work

# The sides, of 0 and 1, whose spear walls still stand.
Walls = frozenset[int]
_FAINT = 1e-13
_FAILS = np.array([1 - two_d6_at_most(most) for most in range(13)])


def breaks(leadership: int, lost_by: Chances | int) -> Chances:
    """The chance that a side flees. A side that did not lose takes no test."""
    return np.where(lost_by > 0, _FAILS[np.clip(leadership - lost_by, 0, 12)], 0.0)


class _Melee:
    def __init__(
        self, units: Sequence[Target], sides: list[Values], round_of: Callable[[bool, Walls], Round]
    ) -> None:
        self.sides, self.work = sides, Work()
        self.lead = units[1].lost[None, :] - units[0].lost[:, None]
        self.exchanges = cache(
            lambda first, walls: [Exchange(units, s, self.work) for s in round_of(first, walls)]
        )

    def _parts(self, both: Chances) -> Iterator[tuple[int, Chances]]:
        lowest = int(self.lead.min())
        shares = np.bincount((self.lead - lowest).ravel(), both.ravel())
        for lead in (np.flatnonzero(shares > _FAINT) + lowest).tolist():
            yield lead, np.where(self.lead == lead, both, 0.0)

    def round(
        self, going_on: dict[Walls, Chances], first: bool
    ) -> tuple[dict[Walls, Chances], Chances, Chances]:
        """What goes on, what ends in a wipe-out, and what ends with each side breaking."""
        after: dict[Walls, Chances] = defaultdict(lambda: np.zeros(self.lead.shape))
        wiped_out, broken = np.zeros(self.lead.shape), np.zeros((2, *self.lead.shape))
        bonus = self.sides[0]["combat_bonus"] - self.sides[1]["combat_bonus"]
        for walls, chances in going_on.items():
            for lead, both in self._parts(chances):
                for exchange in self.exchanges(first, walls):
                    both = exchange.resolve(both)
                wiped_out[-1] += both[-1]
                wiped_out[:-1, -1] += both[:-1, -1]
                both[:, -1] = both[-1] = 0.0
                margin = self.lead - lead + bonus
                after[walls] += both * (margin == 0)
                for side, lost_by in enumerate((-margin, margin)):
                    flees = both * breaks(self.sides[side]["leadership"], lost_by)
                    broken[side] += flees
                    after[walls - {side}] += both * (lost_by > 0) - flees
                self.work.add(40, 20 * both.size)
        return after, wiped_out, broken


def fight(
    units: Sequence[Target],
    sides: list[Values],
    round_of: Callable[[bool, Walls], Round],
    rounds: int,
    steps: list[tuple[str, list[str]]],
    leaves_out: Sequence[str],
) -> FightOdds:
    """`round_of` gives the strikes of the first round or a later one, with those walls standing."""
    melee = _Melee(units, sides, round_of)
    walls = frozenset(index for index, side in enumerate(sides) if "spear-wall" in side["rules"])
    going_on = {walls: np.outer(units[0].unharmed(), units[1].unharmed())}
    ended, fled = np.zeros(melee.lead.shape), np.zeros(2)
    endings: list[Sequence[float]] = []
    while len(endings) < rounds and sum(each.sum() for each in going_on.values()) > 1e-10:
        try:
            going_on, wiped_out, broken = melee.round(going_on, first=not endings)
        except TooMuchWork:
            stopped = f"Rounds after round {len(endings)}: the fight is too large to follow."
            leaves_out = [stopped, *leaves_out]
            break
        melee.work.budget = limits.FIGHT_WORK
        flees = broken.sum(axis=(1, 2))
        won, lost = wiped_out[:-1, -1].sum() + flees[1], wiped_out[-1, :-1].sum() + flees[0]
        endings.append((won, lost, wiped_out[-1, -1]))
        ended += wiped_out + broken.sum(axis=0)
        fled += flees
    ended += sum(going_on.values())
    slain = units[0].slain_chances(ended.sum(axis=1)), units[1].slain_chances(ended.sum(axis=0))
    lines = [
        f"{side['name']}: scores the wounds that it deals + {side['combat_bonus']}, tests on Ld "
        f"{side['leadership']} less what it loses by, and breaks in {chance:.1%} of fights"
        for side, chance in zip(sides, fled, strict=True)
    ]
    return FightOdds(np.array(endings), slain, [("Break tests", lines), *steps], leaves_out)
