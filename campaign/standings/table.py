"""Where each army stands, as plain data for the standings page."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from campaign import models
from campaign.engine import Game, Phase
from campaign.engine.battle.tiles import stormed
from campaign.engine.conditions import objectives
from campaign.engine.conditions.progress import Progress, describe
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim, ConditionKind
from campaign.engine.steps.ending import Standing, standings

from .profiles import how_it_is_met

Armies = Mapping[int, models.Army]

# A goal such as "45 hexes across the planets" is met by nearly any hex: listing them says nothing.
MOST_LISTED = 16


@dataclass(frozen=True)
class Place:
    hex: Hex
    holder: models.Army | None
    counts: bool  # towards the goal it is listed under
    confirmed: bool


@dataclass(frozen=True)
class Line:
    """One goal of a condition, with whatever its kind has to show."""

    text: str
    progress: Progress
    banked: bool  # its stage is complete, so who holds its hexes no longer matters
    places: list[Place]
    unlisted: int
    stormed: list[str]
    to_confirm: bool  # its places are on their way to being confirmed
    tiers: list[tuple[int, bool]]
    lords: list[tuple[str, int]]
    marked: list[tuple[models.Army, bool]]


@dataclass(frozen=True)
class Stage:
    number: int
    complete: bool
    waits: bool
    lines: list[Line]


@dataclass(frozen=True)
class Objective:
    aim: Aim
    status: str  # complete, failed, met, blocked or open
    percent: int
    how: str
    stages: list[Stage]
    blocking: list[Place]
    threatened: list[Place]


@dataclass(frozen=True)
class Row:
    army: models.Army
    standing: Standing
    confirmed: int
    objectives: list[Objective | None]  # one for each aim


def rows(game: Game, armies: Armies) -> list[Row]:
    """A row for each army, with the leader first."""
    return [
        Row(
            armies[standing.army.number],
            standing,
            sum(game.confirmed(hex) for hex in game.hexes_of(standing.army.number)),
            [_objective(game, armies, standing.army, aim) for aim in Aim],
        )
        for standing in standings(game)
    ]


def _objective(game: Game, armies: Armies, army: Army, aim: Aim) -> Objective | None:
    objective = army.faction.objectives.get(aim)
    if objective is None:
        return None
    live = game.phase is not Phase.ENDED and not army.out
    blocking = objectives.blocking_hexes(game, army, aim) if live else []
    threatened = objectives.threatened_hexes(game, army, aim) if live else []
    if not objectives.is_open(army, aim):
        status = "complete" if aim in army.completed else "failed"
    elif live and objectives.is_met(game, army, aim):
        status = "met"
    else:
        status = "blocked" if blocking else "open"
    return Objective(
        aim,
        status,
        int(100 * objectives.share(game, army, aim)),
        how_it_is_met(objective),
        [_stage(game, armies, army, aim, number) for number in objective.stages],
        _places(game, armies, blocking),
        _places(game, armies, threatened),
    )


def _stage(game: Game, armies: Armies, army: Army, aim: Aim, number: int) -> Stage:
    complete = number in army.stages.get(aim, ())
    waits = not complete and number not in (objectives.open_stages(army, aim) or [number])
    conditions = objectives.stage_progress(game, army, aim, number)
    all_met = complete and not army.faction.objectives[aim].any_condition
    lines = [_line(game, armies, army, p, all_met) for each in conditions for p in each]
    return Stage(number, complete, waits, lines)


def _line(game: Game, armies: Armies, army: Army, progress: Progress, was_met: bool) -> Line:
    goal, kind = progress.goal, progress.goal.condition.kind
    hexes, unlisted = goal.hexes, 0
    if kind is ConditionKind.CONFIRMED:
        held = [hex for hex in hexes if hex.owner == army.number and hex.held]
        hexes = sorted(held, key=lambda hex: -hex.held)[:MOST_LISTED]
    elif len(hexes) > MOST_LISTED:
        hexes, unlisted = [], len(hexes)
    counting = [hex for hex in hexes if hex.owner == army.number and not hex.storm]
    if kind is ConditionKind.CONFIRMED:
        counting = [hex for hex in counting if game.confirmed(hex)]
    lords = army.hqs_slain if kind is ConditionKind.HQS_SLAIN else {}
    marked = [game.armies[n] for n in army.marked] if kind is ConditionKind.MARKED else []
    return Line(
        describe(game.board, goal.condition, goal.world),
        progress,
        was_met and bool(goal.hexes),
        _places(game, armies, hexes, counting),
        unlisted,
        stormed(army.number, goal.hexes),
        kind is ConditionKind.CONFIRMED,
        [(tier, progress.have >= tier) for tier in goal.condition.tiers],
        sorted(lords.items(), key=lambda lord: -lord[1]),
        [(armies[other.number], bool(other.failed) or other.out) for other in marked],
    )


def _places(
    game: Game, armies: Armies, hexes: list[Hex], counting: Container[Hex] = ()
) -> list[Place]:
    return [
        Place(hex, armies.get(hex.owner or 0), hex in counting, game.confirmed(hex))
        for hex in hexes
    ]
