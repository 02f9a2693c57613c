"""A campaign's rows as plain JSON values.

A row points to another by that row's place in its table, from 1, and to an upload by a name made
from its contents. So nothing depends on the database or the site that it came from.
"""

import hashlib
from pathlib import PurePath
from typing import Any

from django.db.models.fields.files import FieldFile

from campaign import journal
from campaign.models import Campaign, Member
from campaign.web.files.raw import BadFile

from .tables import TABLES

Tables = dict[str, list[dict[str, Any]]]
Uploads = dict[str, FieldFile]


def dump(campaign: Campaign, *, setup_only: bool = False) -> tuple[Tables, Uploads]:
    with journal.reading(campaign):
        found = {
            name: list(table.model.objects.filter(**{table.path: campaign.pk}).order_by("pk"))
            for name, table in TABLES.items()
            if table.setup or not setup_only
        }
    # A file lost from the disk must not stop a club from taking all the rest.
    for name in found.keys() & {"photos", "world_pictures", "army_emblems"}:
        found[name] = [row for row in found[name] if row.image.storage.exists(row.image.name)]
    if not setup_only:
        found["members"] = _remembered(found)
    places = {
        (type(row), row.pk): place for rows in found.values() for place, row in enumerate(rows, 1)
    }
    uploads: Uploads = {}
    tables = {}
    for name, rows in found.items():
        fields = TABLES[name].fields
        tables[name] = [{f.name: _value(row, f, places, uploads) for f in fields} for row in rows]
    return tables, uploads


def _remembered(found: dict[str, list[Any]]) -> list[Member]:
    """The members who play or have done something. Without accounts, the others are nobody."""
    named = {
        field.value_from_object(row)
        for name, rows in found.items()
        for field in TABLES[name].fields
        if field.related_model is Member
        for row in rows
    }
    played = {number for row in found["attacks"] for number in row.attackers + row.defenders}
    return [m for m in found["members"] if m.army_id or m.pk in named or m.number in played]


def _value(row: Any, field: Any, places: dict[tuple[type, int], int], uploads: Uploads) -> Any:
    value = field.value_from_object(row)
    if isinstance(value, FieldFile):
        return _upload_name(value, uploads)
    if field.is_relation and value is not None:
        return places[field.related_model, value]
    if value is None or isinstance(value, str | int | float | list | dict):
        return value
    return field.value_to_string(row)


def _upload_name(upload: FieldFile, uploads: Uploads) -> str:
    name = hashlib.sha256(read_upload(upload)).hexdigest() + PurePath(upload.name or "").suffix
    uploads[name] = upload
    return name


def read_upload(upload: FieldFile) -> bytes:
    with upload.storage.open(upload.name or "") as file:
        content: bytes = file.read()
    return content


class Damaged(BadFile):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The export is damaged: {cause}.")
        self.cause = cause


def damaged(cause: str) -> Damaged:
    return Damaged(cause.removesuffix("."))
