"""Where each player stands, as plain data for the standings page."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from campaign import models
from campaign.engine import Game, Phase
from campaign.engine.battle.tiles import stormed
from campaign.engine.conditions import objectives
from campaign.engine.conditions.progress import Progress, describe
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim, ConditionKind
from campaign.engine.state.game import Player
from campaign.engine.steps.ending import Standing, standings

from .profiles import how_it_is_met

Seats = Mapping[int, models.Player]

# A goal such as "45 hexes across the planets" is met by nearly any hex: listing them says nothing.
MOST_LISTED = 16


@dataclass(frozen=True)
class Place:
    hex: Hex
    holder: models.Player | None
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
    marked: list[tuple[models.Player, bool]]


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
    seat: models.Player
    standing: Standing
    confirmed: int
    objectives: list[Objective | None]  # one for each aim


def rows(game: Game, seats: Seats) -> list[Row]:
    """Best first."""
    return [
        Row(
            seats[standing.player.number],
            standing,
            sum(game.confirmed(hex) for hex in game.hexes_of(standing.player.number)),
            [_objective(game, seats, standing.player, aim) for aim in Aim],
        )
        for standing in standings(game)
    ]


def _objective(game: Game, seats: Seats, player: Player, aim: Aim) -> Objective | None:
    objective = player.faction.objectives.get(aim)
    if objective is None:
        return None
    live = game.phase is not Phase.ENDED and not player.out
    blocking = objectives.blocking_hexes(game, player, aim) if live else []
    threatened = objectives.threatened_hexes(game, player, aim) if live else []
    if not objectives.is_open(player, aim):
        status = "complete" if aim in player.completed else "failed"
    elif live and objectives.is_met(game, player, aim):
        status = "met"
    else:
        status = "blocked" if blocking else "open"
    return Objective(
        aim,
        status,
        int(100 * objectives.share(game, player, aim)),
        how_it_is_met(objective),
        [_stage(game, seats, player, aim, number) for number in objective.stages],
        _places(game, seats, blocking),
        _places(game, seats, threatened),
    )


def _stage(game: Game, seats: Seats, player: Player, aim: Aim, number: int) -> Stage:
    complete = number in player.stages.get(aim, ())
    waits = not complete and number not in (objectives.open_stages(player, aim) or [number])
    conditions = objectives.stage_progress(game, player, aim, number)
    all_met = complete and not player.faction.objectives[aim].any_condition
    lines = [_line(game, seats, player, p, all_met) for each in conditions for p in each]
    return Stage(number, complete, waits, lines)


def _line(game: Game, seats: Seats, player: Player, progress: Progress, was_met: bool) -> Line:
    goal, kind = progress.goal, progress.goal.condition.kind
    hexes, unlisted = goal.hexes, 0
    if kind is ConditionKind.CONFIRMED:
        held = [hex for hex in hexes if hex.owner == player.number and hex.held]
        hexes = sorted(held, key=lambda hex: -hex.held)[:MOST_LISTED]
    elif len(hexes) > MOST_LISTED:
        hexes, unlisted = [], len(hexes)
    counting = [hex for hex in hexes if hex.owner == player.number and not hex.storm]
    if kind is ConditionKind.CONFIRMED:
        counting = [hex for hex in counting if game.confirmed(hex)]
    lords = player.hqs_slain if kind is ConditionKind.HQS_SLAIN else {}
    marked = [game.players[n] for n in player.marked] if kind is ConditionKind.MARKED else []
    return Line(
        describe(game.board, goal.condition, goal.world),
        progress,
        was_met and bool(goal.hexes),
        _places(game, seats, hexes, counting),
        unlisted,
        stormed(player.number, goal.hexes),
        kind is ConditionKind.CONFIRMED,
        [(tier, progress.have >= tier) for tier in goal.condition.tiers],
        sorted(lords.items(), key=lambda lord: -lord[1]),
        [(seats[other.number], bool(other.failed) or other.out) for other in marked],
    )


def _places(
    game: Game, seats: Seats, hexes: list[Hex], counting: Container[Hex] = ()
) -> list[Place]:
    return [
        Place(hex, seats.get(hex.owner or 0), hex in counting, game.confirmed(hex)) for hex in hexes
    ]
