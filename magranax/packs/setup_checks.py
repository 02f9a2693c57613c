"""What the GM's pages would have refused, in a campaign that a pack has just made."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.core.exceptions import ValidationError

import rulesets
from campaign.admin.conditions import MOST_CONDITIONS, MOST_TIERS
from campaign.engine.conditions.base import Scope
from campaign.engine.state.board import parse_place, place_name
from campaign.engine.words import comparable
from campaign.models import Campaign, Condition, Objective
from campaign.web.files.raw import BadFile
from campaign.web.files.text import fold, quoted
from magranax.export.rows import damaged


def check_setup(campaign: Campaign) -> None:
    _check_settings(campaign)
    _check_tiles(campaign)
    _check_map(campaign)
    _check_factions(campaign)
    if (last := campaign.missions.last()) and last.number != campaign.missions.count():
        raise damaged("its missions must be numbered from 1, with no gaps")


def _check_settings(campaign: Campaign) -> None:
    try:
        campaign.clean()
    except ValidationError as error:
        raise damaged(f"its settings disagree. {error.messages[0]}") from error
    if campaign.ruleset and campaign.ruleset not in rulesets.RULESETS:
        raise BadFile(
            f"The pack needs the rule set {quoted(campaign.ruleset)}, which this site lacks."
        )


def _check_names(what: str, rows: Iterable[object], compared: Callable[[str], str]) -> None:
    seen = set()
    for name in map(str, rows):
        if (key := compared(name) or name) in seen:
            raise damaged(f"two {what} are called {quoted(name)}")
        seen.add(key)


def _check_tiles(campaign: Campaign) -> None:
    rows = campaign.tile_kinds.all()
    _check_names("tiles", rows, fold)
    for row in rows:
        if row.impassable and replace(row.kind, impassable=False).has_effects:
            raise damaged(
                f"the tile {quoted(row.name)} is impassable, so it can have no other effect"
            )


def _check_map(campaign: Campaign) -> None:
    worlds = campaign.worlds.all()
    _check_names("worlds", worlds, fold)
    numbers = [world.number for world in worlds]
    if twice := [number for number in numbers if numbers.count(number) > 1]:
        raise damaged(f"two worlds have the number {twice[0]}")
    if empty := worlds.filter(hexes=None).first():
        raise damaged(f"the world {quoted(empty.name)} has no hexes")
    for code, row, column in campaign.hexes.values_list("code", "row", "column"):
        try:
            parse_place(place_name(row, column))
        except ValueError:
            raise damaged(f"{code} lies beyond ZZZ9999, the last place on a world") from None


def _check_factions(campaign: Campaign) -> None:
    _check_names("factions", campaign.factions.all(), comparable)
    objectives = Objective.objects.filter(faction__campaign=campaign).select_related("faction")
    for objective in objectives.prefetch_related("conditions").order_by("pk"):
        if why := _why_unplayable(list(objective.conditions.all())):
            raise damaged(
                f"the {objective.aim} objective of {quoted(objective.faction.name)} {why}"
            )


def _why_unplayable(conditions: list[Condition]) -> str:
    if not conditions:
        return "has no conditions"
    if len(conditions) > MOST_CONDITIONS:
        return f"has more than {MOST_CONDITIONS} conditions"
    stages = {condition.stage for condition in conditions}
    if len(stages) != max(stages):
        return "must number its stages from 1, with no gaps"
    return next(filter(None, map(_why_unsound, conditions)), "")


def _why_unsound(row: Condition) -> str:
    tiers = row.tiers
    if not isinstance(tiers, list) or len(tiers) > MOST_TIERS or {*map(type, tiers)} - {int}:
        return f"has tiers that are not a list of up to {MOST_TIERS} whole numbers"
    # Play would ignore these, and so ask for something else than the pack's writer meant.
    for name in ("tile", "world", "hex"):
        if getattr(row, name) and name not in row.condition.uses:
            return f"has a condition with a {name}, which the kind “{row.kind}” does not use"
    if row.world and row.scope != Scope.WORLD:
        return f"has a condition with a world, but its scope is not “{Scope.WORLD}”"
    errors = row.condition.errors().items()
    return next((f"has a condition with a bad {name}. {error}" for name, error in errors), "")
