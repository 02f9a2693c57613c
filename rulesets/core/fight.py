"""Two units in melee over several rounds, followed through every pair of their states."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rulesets.core import limits
from rulesets.core.allocation import States, Target, Volley
from rulesets.core.attack import checked_target
from rulesets.core.chance import Chances, mean
from rulesets.core.dazing import Dazable
from rulesets.core.errors import BadInput
from rulesets.core.exchange import Exchange, Strike
from rulesets.core.fields import Values, choice, number
from rulesets.core.moves import FAINT, span
from rulesets.core.work import TooMuchWork, Work, announce_heavy

SIDES = {"first": "The first side", "second": "The second side"}
CHARGER = choice("charger", "Who charged", SIDES | {"neither": "Neither"}, "first")
ROUNDS = number("rounds", "Most rounds", 1, limits.FIGHT_ROUNDS, limits.FIGHT_ROUNDS)
_SETTLED = 1e-13
_SETTLED_WITH_BREAKS = 1e-10  # such rounds cost many times as much


# The strikes of a round in order. Those in one inner list are made at the same time.
Round = list[list[Strike]]
# Takes the wounds by which the first side won a round, for each pair of states. Returns the chance
# that the first side breaks, and that the second does.
Breaks = Callable[[States], tuple[Chances, Chances]]
# The sides that have lost a round so far.
Beaten = frozenset[int]
NOBODY: Beaten = frozenset()


class Setbacks(NamedTuple):
    """The later rounds of a fight that changes for good once a side has lost a round."""

    rounds: Mapping[Beaten, Round]
    head_start: int  # what the first side adds to its lead in wounds, to say who lost


class Getaway(NamedTuple):
    """A side that tries to leave after the first round, and its `shots` if it does."""

    side: int
    chances: Chances  # of getting away, in each of the side's states
    shots: Sequence[Volley]


@dataclass(frozen=True)
class FightOdds:
    """`endings` has a row for each round: the chances of either side winning, and of a draw.

    `broken` is each side's chance of losing by a failed morale test. `got_away` is the part of
    `unfinished` in which a side left the fight.
    """

    endings: Chances
    slain: tuple[Chances, Chances]
    steps: list[tuple[str, list[str]]]
    leaves_out: Sequence[str]
    broken: tuple[float, float] = (0.0, 0.0)
    got_away: float = 0.0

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
            "broken": list(self.broken),
            "got_away": self.got_away,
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


def charger_of(options: Values) -> int | None:
    return list(SIDES).index(options["charger"]) if options["charger"] in SIDES else None


def models_of(weapons: Sequence[Values]) -> int:
    return sum(weapon["models"] for weapon in weapons)


def check_attacks(weapons: Sequence[Values]) -> None:
    for weapon in weapons:
        if weapon["attacks"].highest > limits.FIGHT_ATTACKS:
            cause = f"can be more than the limit of {limits.FIGHT_ATTACKS} a model in a fight"
            raise BadInput(f"{weapon['place']}.attacks", cause)


def guns_of(side: Values) -> list[Values]:
    """The guns of a side that is about to fire them. One with no `models` goes to the rest."""
    guns: list[Values] = side["guns"]
    uncounted = [gun for gun in guns if gun["models"] is None]
    if len(uncounted) > 1:
        cause = "is needed, because another gun already goes to the rest of the models"
        raise BadInput(f"{uncounted[1]['place']}.models", cause)
    armed, models = sum(gun["models"] or 0 for gun in guns), models_of(side["weapons"])
    if armed > models:
        cause = f"are carried by {armed:,} models, but the side has only {models:,}"
        raise BadInput(f"{side['place']}.guns", cause)
    check_attacks(guns)
    counted = [gun | {"models": gun["models"] or models - armed} for gun in guns]
    return [gun for gun in counted if gun["models"]]


def fight(
    units: Sequence[Target],
    first: Round,
    later: Round,
    rounds: int,
    steps: list[tuple[str, list[str]]],
    leaves_out: Sequence[str],
    *,
    start: Sequence[Chances] = (),
    breaks: Breaks | None = None,
    getaway: Getaway | None = None,
    setbacks: Setbacks | None = None,
) -> FightOdds:
    """`start` has the chance of each side's states before the fight, if either may be hurt.

    `setbacks` needs `breaks`, and does not go with a getaway or with units that can be dazed.
    """
    if units[0].size * units[1].size > limits.LIGHT_FIGHT:
        announce_heavy()
    melee = _Melee(units, start or [unit.unharmed() for unit in units], breaks, setbacks)
    settled = _SETTLED_WITH_BREAKS if breaks else _SETTLED
    melee.fight_round(melee.exchanges(first), getaway)
    # The budget starts after the first round, whose cost the limits on a side already bound.
    melee.work.budget = limits.FIGHT_WORK
    exchanges = melee.exchanges(later)
    while len(melee.endings) < rounds and melee.going_on[0].sum() > settled:
        try:
            melee.fight_round(exchanges)
        except TooMuchWork:
            stopped = f"Rounds after round {len(melee.endings)}: the fight is too large to follow."
            leaves_out = [stopped, *leaves_out]
            break
    slain = [units[n].slain_chances(melee.ended[n] + melee.going_on[n]) for n in (0, 1)]
    broken = float(melee.broken[0]), float(melee.broken[1])
    endings = np.array(melee.endings)
    return FightOdds(endings, (slain[0], slain[1]), steps, leaves_out, broken, melee.got_away)


class _Melee:
    """A fight under way. `both[a, b]` is the chance that it goes on in the states a and b."""

    def __init__(
        self,
        units: Sequence[Target],
        start: Sequence[Chances],
        breaks: Breaks | None,
        setbacks: Setbacks | None,
    ) -> None:
        self.units, self.breaks, self.work = units, breaks, Work()
        self.both: Chances = np.outer(*start)
        self.going_on = list(start)
        self.ended = [np.zeros(unit.size) for unit in units]
        self.endings: list[Sequence[float]] = []
        self.broken, self.got_away = np.zeros(2), 0.0
        rounds, self.head_start = setbacks or Setbacks({}, 0)
        self.once_beaten = {beaten: self.exchanges(each) for beaten, each in rounds.items()}
        self.by_beaten: dict[Beaten, Chances] = {}  # `both` in parts, if there are setbacks

    def exchanges(self, strikes: Round) -> list[Exchange]:
        return [Exchange(self.units, each, self.work) for each in strikes]

    def fight_round(self, exchanges: list[Exchange], getaway: Getaway | None = None) -> None:
        """If this raises TooMuchWork, all but `both` is as the last whole round left it."""
        both, fleeing = self._blows_and_breaks(exchanges)
        if getaway:
            leaves = getaway.chances[None, :] if getaway.side else getaway.chances[:, None]
            fleeing = [each * (1 - leaves) for each in fleeing]
            self._get_away(both, both * leaves, getaway)
        won, lost, draw = both[:-1, -1], both[-1, :-1], both[-1, -1]
        fled = np.array([each.sum() for each in fleeing] or [0.0, 0.0])
        self.endings.append((won.sum() + fled[1], lost.sum() + fled[0], draw))
        self.broken += fled
        self.ended[0] += np.append(won, lost.sum() + draw)
        self.ended[1] += np.append(lost, won.sum() + draw)
        both[:, -1] = both[-1] = 0.0
        for each in fleeing:
            self._end(each)
            both = np.maximum(both - each, 0.0)
        for side, unit in enumerate(self.units):
            if isinstance(unit, Dazable):
                unit.start_round(both.T if side else both)
        self.both, self.going_on = both, [both.sum(axis=1), both.sum(axis=0)]

    def _blows(self, exchanges: list[Exchange], both: Chances) -> Chances:
        for exchange in exchanges:
            # Skip the rest of the first round if one side is certainly wiped out already.
            if self.endings or both[:-1, :-1].any():
                both = exchange.resolve(both)
        return both

    def _blows_and_breaks(self, exchanges: list[Exchange]) -> tuple[Chances, list[Chances]]:
        """The chances after a round, and the part of those in which each side breaks.

        Who won depends on the wounds lost in this round alone. So the states are taken in groups
        that start the round with the same gap between the sides' losses.
        """
        if not self.breaks:
            return self._blows(exchanges, self.both), []
        gap = self.units[1].lost[None, :] - self.units[0].lost[:, None]
        after, *fleeing = np.zeros((3, *gap.shape))
        parts = self.by_beaten or {NOBODY: self.both}
        self.by_beaten = defaultdict(lambda: np.zeros(gap.shape))
        for beaten, both in parts.items():
            blows = self.once_beaten.get(beaten, exchanges)
            for before in np.unique(gap[both > FAINT]):
                self.work.add(15, 4 * gap.size)
                part = self._blows(blows, np.where(gap == before, both, 0.0))
                after += part
                standing = part[:-1, :-1]
                reached = span(standing), span(standing.T)
                part, lead = part[reached], gap[reached] - before
                breaking = self.breaks(lead)
                for fled, chances in zip(fleeing, breaking, strict=True):
                    fled[reached] += part * chances
                if self.once_beaten:
                    held = part * (1 - sum(breaking))
                    for now, where in self._beaten_after(lead, beaten):
                        self.by_beaten[now][reached] += held * where
        return after, fleeing

    def _beaten_after(self, lead: States, beaten: Beaten) -> Iterator[tuple[Beaten, Any]]:
        """Who has lost a round once this one is over, and in which pairs of states."""
        margin = lead + self.head_start
        yield beaten, margin == 0
        for side, lost in enumerate((margin < 0, margin > 0)):
            now = beaten | {side}
            yield now if now in self.once_beaten else beaten, lost

    def _get_away(self, both: Chances, away: Chances, getaway: Getaway) -> None:
        """Take `away` out of `both`. Where the parting shots wipe out the enemy, that is a win."""
        away[:, -1] = away[-1] = 0.0
        both -= away
        if getaway.shots:
            [shooting] = self.exchanges([[Strike(getaway.side, getaway.shots)]])
            away = shooting.resolve(away)
        both[:, -1] += away[:, -1]
        both[-1] += away[-1]
        away[:, -1] = away[-1] = 0.0
        self.got_away = float(away.sum())
        self._end(away)

    def _end(self, chances: Chances) -> None:
        self.ended[0] += chances.sum(axis=1)
        self.ended[1] += chances.sum(axis=0)
