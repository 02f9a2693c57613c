"""Where each army stands, as plain data for the standings page."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from campaign import models
from campaign.engine import Game, Phase
from campaign.engine.battle.tiles import stormed
from campaign.engine.conditions import objectives
from campaign.engine.conditions.base import Details, Progress
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim
from campaign.engine.steps.ending import Standing, standings

from .points import Source, sources
from .profiles import how_it_is_met

Armies = Mapping[int, models.Army]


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
    details: Details
    places: list[Place]
    stormed: list[str]
    tiers: list[tuple[int, bool]]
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
    sources: list[Source]  # of its campaign points, if those decide


def rows(game: Game, armies: Armies) -> list[Row]:
    """A row for each army, with the leader first."""
    return [
        Row(
            armies[standing.army.number],
            standing,
            sum(game.confirmed(hex) for hex in game.hexes_of(standing.army.number)),
            [_objective(game, armies, standing.army, aim) for aim in Aim],
            sources(standing.points) if standing.points else [],
        )
        for standing in standings(game)
    ]


def _objective(game: Game, armies: Armies, army: Army, aim: Aim) -> Objective | None:
    objective = army.faction.objectives.get(aim)
    if objective is None:
        return None
    live = game.phase != Phase.ENDED and not army.out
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
    goal = progress.goal
    details = goal.condition.details(game, army, goal)
    return Line(
        goal.condition.describe(game.board, goal.world),
        progress,
        was_met and bool(goal.hexes),
        details,
        _places(game, armies, details.hexes, details.counting),
        stormed(army.number, goal.hexes),
        [(tier, progress.have >= tier) for tier in goal.condition.tiers],
        [(armies[number], fallen) for number, fallen in details.targets],
    )


def _places(
    game: Game, armies: Armies, hexes: Iterable[Hex], counting: Container[Hex] = ()
) -> list[Place]:
    return [
        Place(hex, armies.get(hex.owner or 0), hex in counting, game.confirmed(hex))
        for hex in hexes
    ]
