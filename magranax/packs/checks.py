"""What must be true of a pack, besides what is true of any export. Strangers write packs."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

import rulesets
from campaign.admin.conditions import MOST_CONDITIONS, MOST_TIERS
from campaign.maps.files.rows import MAX_HEXES
from campaign.models import Campaign, Condition, Objective
from campaign.web.files.raw import BadFile
from campaign.web.files.text import quoted
from magranax.export.rows import Tables, damaged
from magranax.export.tables import TABLES

from .contents import LEFT_OUT_COLUMNS, PACK_TABLES

MAX_ROWS = MAX_HEXES  # in any one table
MAX_FACTIONS = 100


def check_shape(tables: Any) -> None:
    if not isinstance(tables, dict):
        raise damaged("campaign.json does not hold tables")
    for name, rows in tables.items():
        if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
            raise damaged(f"{quoted(name)} is not a list of rows")


def check_rows(tables: Tables) -> None:
    for name, rows in tables.items():
        if name not in TABLES:
            raise BadFile(
                f"This site knows no table {quoted(name)}. If the pack comes from a newer "
                "Magranax, upgrade this site first."
            )
        if name not in PACK_TABLES:
            raise damaged(f"it has the table {quoted(name)}, and a pack holds only set-up")
        if len(rows) > (most := MAX_FACTIONS if name == "factions" else MAX_ROWS):
            raise BadFile(f"The pack has {len(rows):,} rows of {name}, and the most is {most:,}.")
        _check_values(name, rows)
        _check_no_twins(name, rows)


def _check_values(name: str, rows: list[dict[str, Any]]) -> None:
    left_out = set(LEFT_OUT_COLUMNS.get(name, ()))
    fields = {field.name: field for field in TABLES[name].fields}
    for place, row in enumerate(rows, 1):
        if found := left_out & row.keys():
            raise damaged(f"row {place} of {name} has “{min(found)}”, which no pack holds")
        for column, value in row.items():
            if column in fields and (why := _why_not(fields[column], value)):
                raise damaged(f"row {place} of {name} has a bad {column}: {why}")


def _why_not(field: Any, value: Any) -> str:
    """Django would make text of anything, round a fraction down, and let long text through."""
    if isinstance(field, models.IntegerField) and isinstance(value, float | bool):
        return "" if type(value) is float and value.is_integer() else "it is not a whole number"
    if isinstance(field, models.CharField | models.TextField) and isinstance(value, dict | list):
        return "it is not text"
    if isinstance(field, models.CharField) and {"\r", "\n"} & set(str(value)):
        return "it has a line break"
    most = field.max_length if isinstance(field, models.TextField) else None
    if most and len(str(value).replace("\r\n", "\n")) > most:  # as a browser counts
        return f"it is longer than {most:,} characters"
    return ""


def _check_no_twins(name: str, rows: list[dict[str, Any]]) -> None:
    for constraint in TABLES[name].model._meta.constraints:
        columns = [column for column in getattr(constraint, "fields", ()) if column != "campaign"]
        if not columns:
            continue
        places: dict[str, int] = {}
        for place, row in enumerate(rows, 1):
            first = places.setdefault(repr([row.get(column) for column in columns]), place)
            if first != place:
                same = " and ".join(columns)
                raise damaged(f"rows {first} and {place} of {name} have the same {same}")


def check_setup(campaign: Campaign) -> None:
    """What the GM's pages would have refused."""
    try:
        campaign.clean()
    except ValidationError as error:
        raise damaged(f"its settings disagree. {error.messages[0]}") from error
    if campaign.ruleset and campaign.ruleset not in rulesets.RULESETS:
        raise BadFile(
            f"The pack needs the rule set {quoted(campaign.ruleset)}, which this site lacks."
        )
    if (last := campaign.missions.last()) and last.number != campaign.missions.count():
        raise damaged("its missions must be numbered from 1, with no gaps")
    if empty := campaign.worlds.filter(hexes=None).first():
        raise damaged(f"the world {quoted(empty.name)} has no hexes")
    objectives = Objective.objects.filter(faction__campaign=campaign).select_related("faction")
    for objective in objectives.prefetch_related("conditions"):
        if why := _why_unplayable(list(objective.conditions.all())):
            raise damaged(
                f"the {objective.aim} objective of {quoted(objective.faction.name)} {why}"
            )


def _why_unplayable(conditions: list[Condition]) -> str:
    if len(conditions) > MOST_CONDITIONS:
        return f"has more than {MOST_CONDITIONS} conditions"
    stages = {condition.stage for condition in conditions}
    if len(stages) != max(stages, default=0):
        return "must number its stages from 1, with no gaps"
    return next(filter(None, map(_why_unsound, conditions)), "")


def _why_unsound(row: Condition) -> str:
    tiers = row.tiers
    if not isinstance(tiers, list) or len(tiers) > MOST_TIERS or {*map(type, tiers)} - {int}:
        return f"has tiers that are not a list of up to {MOST_TIERS} whole numbers"
    errors = row.condition.errors().items()
    return next((f"has a condition with a bad {name}. {error}" for name, error in errors), "")
