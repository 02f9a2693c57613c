"""Reading rows by plain SQL, for the few queries that every page, poll or move makes.

The ORM takes five times as long to build such a query as the database takes to answer it.
Everywhere else, use the ORM. A condition is SQL that we wrote: values go in `%s`, never in it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Row = TypeVar("Row", bound=Model)
_Converter = tuple[int, Callable[..., Any], Any]  # a column's place, its converter and itself


def select(model: type[Row], where: str, *values: object) -> list[Row]:
    """As `model.objects.raw(f"SELECT * FROM … WHERE {where}", values)`, set up only once."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, names, converters = _columns(model)
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} WHERE {where}", values)  # type: ignore[arg-type]
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for place, convert, column in converters:
            row[place] = convert(row[place], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in found]


def rows_of(campaign: Model, model: type[Row], where: str = "TRUE", *values: Any) -> list[Row]:
    """A campaign's rows, in the order of their numbers."""
    rows = select(model, f"campaign_id = %s AND ({where}) ORDER BY number", campaign.pk, *values)
    for row in rows:
        row._state.fields_cache["campaign"] = campaign
    return rows


@cache
def _columns(model: type[Model]) -> tuple[str, list[str], list[_Converter]]:
    connection = connections[DEFAULT_DB_ALIAS]
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = [field.get_col(table) for field in fields]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    converters = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return f"SELECT {listed} FROM {table}", [field.attname for field in fields], converters
