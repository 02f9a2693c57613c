"""A campaign's set-up as the engine takes it: the bare map, factions, artifacts and missions.

It is remembered by edition, which `journal.editing` renews, so a move need not read it again.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from campaign import models
from campaign.engine.state.attack import Mission
from campaign.engine.state.board import Artifact, Bonus, Picture, WorldKind
from campaign.engine.state.factions import Aim, Faction, Objective, Role, Species, StageOrder
from campaign.engine.state.tiles import TileKind

_HEX_COLUMNS = ("row", "column", "tile", "points", "name", "description")
_BONUS_COLUMNS = ("percent", "primary_hq", "elites", "support", "seize")


@dataclass(frozen=True)
class BareWorld:
    code: str
    name: str
    kind: WorldKind
    hexes: list[tuple[Any, ...]]  # the arguments of each Hex
    flat_topped: bool
    picture: Picture | None


@dataclass(frozen=True)
class Setup:
    tiles: dict[str, TileKind]
    worlds: list[BareWorld]
    factions: dict[int, Faction]  # by row
    artifacts: dict[int, Artifact]
    # Left out of a forecast's digest, as no forecast depends on them.
    missions: tuple[Mission, ...] = field(repr=False)


def of(campaign: models.Campaign) -> Setup:
    if campaign.started and campaign.edition:
        return _remembered(campaign.pk, campaign.edition)
    return _read(campaign.pk)


@lru_cache(maxsize=64)
def _remembered(campaign: int, edition: str) -> Setup:
    return _read(campaign)


def _read(campaign: int) -> Setup:
    artifacts = {
        row.number: Artifact(row.number, row.name, row.bonus, row.description)
        for row in models.Artifact.objects.filter(campaign=campaign)
    }
    tiles = {row.slug: row.kind for row in models.TileKind.objects.filter(campaign=campaign)}
    missions = tuple(row.mission for row in models.Mission.objects.filter(campaign=campaign))
    return Setup(tiles, _worlds(campaign, tiles), _factions(campaign), artifacts, missions)


def _bare(row: models.World) -> BareWorld:
    picture = row.picture.picture if hasattr(row, "picture") else None
    return BareWorld(row.code, row.name, WorldKind(row.kind), [], row.flat_topped, picture)


def _worlds(campaign: int, tiles: dict[str, TileKind]) -> list[BareWorld]:
    found = models.World.objects.filter(campaign=campaign).select_related("picture")
    worlds = {row.pk: _bare(row) for row in found}
    rows = models.Hex.objects.filter(campaign=campaign).order_by("row", "column")
    for key, row, column, tile, points, name, description, *bonus in rows.values_list(
        "world_id", *_HEX_COLUMNS, *_BONUS_COLUMNS
    ):
        world, unique = worlds[key], Bonus(*bonus) if any(bonus) else None
        world.hexes.append(
            (world.code, row, column, tiles[tile], points, name, description, unique)
        )
    return list(worlds.values())


def _factions(campaign: int) -> dict[int, Faction]:
    conditions = defaultdict(list)
    rows = models.Condition.objects.filter(objective__faction__campaign=campaign)
    for row in rows.select_related("objective"):
        conditions[row.objective].append(row.condition)
    objectives: dict[int, dict[Aim, Objective]] = defaultdict(dict)
    for objective in sorted(conditions, key=lambda objective: objective.aim):
        objectives[objective.faction_id][Aim(objective.aim)] = Objective(
            tuple(conditions[objective]), StageOrder(objective.stage_order), objective.any_condition
        )
    return {
        row.pk: Faction(
            row.slug,
            row.name,
            row.rating,
            objectives[row.pk],
            row.abilities,
            Species(row.species),
            row.backstory,
            {role: getattr(row, role) for role in Role},
            row.emblem,
        )
        for row in models.Faction.objects.filter(campaign=campaign)
    }
