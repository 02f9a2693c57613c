"""Campaign points in words: what earns them, and where an army's come from (rule 9.5)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from campaign import models
from campaign.engine import campaign_points
from campaign.engine.campaign_points import PARTS, Earned, Points
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Aim, Faction
from campaign.engine.state.settings import Settings
from campaign.engine.steps.ending import Standing
from campaign.engine.words import plural


@dataclass(frozen=True)
class Source:
    words: str  # such as "3 forests"
    each: int | None  # if there are several
    points: int


@dataclass(frozen=True)
class Row:
    army: models.Army
    total: int
    parts: list[int]  # one for each column


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[Row]


def rates(settings: Settings, board: Board, factions: Collection[Faction]) -> list[tuple[str, int]]:
    """All that earns points, the richest hexes first."""
    rich = [kind for kind in board.tiles.values() if kind.campaign_points and not kind.impassable]
    rich.sort(key=lambda kind: -kind.campaign_points)
    aims = [aim for aim in Aim if any(aim in faction.objectives for faction in factions)]
    rows = [
        *((f"each {k.name} held", campaign_points.for_hex(k, settings)) for k in rich),
        ("each other hex held" if rich else "each hex held", settings.points_per_hex),
        ("each game played", settings.points_per_game),
        ("each win", settings.points_per_win),
        *((f"a {aim} objective", campaign_points.for_objective(aim, settings)) for aim in aims),
    ]
    return [(what, points) for what, points in rows if points]


def sources(points: Points) -> list[Source]:
    """The lines that add up to the total."""
    rich = [(kind, earned) for kind, earned in points.hexes.items() if kind.campaign_points]
    rich.sort(key=lambda each: -each[1].each)
    usual = [earned for kind, earned in points.hexes.items() if not kind.campaign_points]
    lines = [_source(kind.counted(earned.count), earned) for kind, earned in rich]
    if usual:
        others = Earned(sum(earned.count for earned in usual), usual[0].each)
        lines.append(_source(plural(others.count, "other hex" if rich else "hex"), others))
    lines += [
        _source(f"{plural(points.games.count, 'game')} played", points.games),
        _source(plural(points.byes.count, "bye"), points.byes),
        _source(plural(points.wins.count, "win"), points.wins),
        *(Source(f"The {aim} objective", None, each) for aim, each in points.objectives.items()),
    ]
    return [line for line in lines if line.points]


def _source(words: str, earned: Earned) -> Source:
    return Source(words, earned.each if earned.count > 1 else None, earned.points)


def table(ranked: list[Standing], armies: Mapping[int, models.Army]) -> Table | None:
    """None unless points decide. A source that has given nobody points yet gets no column."""
    points = {row.army.number: row.points for row in ranked if row.points}
    if not points:
        return None
    columns = [name for name in PARTS if any(each.parts[name] for each in points.values())]
    rows = [
        Row(armies[number], each.total, [each.parts[name] for name in columns])
        for number, each in points.items()
    ]
    return Table(columns, rows)
