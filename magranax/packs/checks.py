"""What must be true of a pack's rows, besides what is true of any export's."""

from typing import Any

from django.db import models

from campaign.maps.files.rows import MAX_HEXES
from campaign.web.files.raw import BadFile
from campaign.web.files.text import quoted, tidy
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
    is_text = isinstance(field, models.CharField | models.TextField)
    if is_text and isinstance(value, dict | list | bool):
        return "it is not text"
    if is_text and not field.blank and not tidy(str(value)):
        return "it is empty"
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
