"""A campaign's rows as plain JSON values, and back.

A row points to another by that row's place in its table, from 1, and to an upload by a name made
from its contents. So nothing depends on the database or the site that it came from.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.fields.files import FieldFile

from battles.models import Photo
from battles.stories.photos import filed
from campaign import journal
from campaign.journal.entries import index
from campaign.lobby import emblems
from campaign.lobby.creating import save_new
from campaign.maps.pictures import keeping
from campaign.models import ArmyEmblem, Campaign, Entry, Member, WorldPicture
from campaign.web.files import pictures
from campaign.web.files.raw import BadFile

from .tables import TABLES, Table

Tables = dict[str, list[dict[str, Any]]]
Uploads = dict[str, FieldFile]


def dump(campaign: Campaign, *, setup_only: bool = False) -> tuple[Tables, Uploads]:
    with transaction.atomic():
        journal.lock(campaign)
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


@contextmanager
def loading(tables: Tables, read: Callable[[str], bytes], slug: str) -> Iterator[Campaign]:
    """Make the campaign. If that or the block fails, no row and no upload is left behind."""
    photos: list[Photo] = []
    maps: list[WorldPicture] = []
    army_emblems: list[ArmyEmblem] = []
    if len(tables.get("world_pictures", [])) > keeping.MOST_IN_A_CAMPAIGN:
        raise damaged(f"a map holds at most {keeping.MOST_IN_A_CAMPAIGN} pictures")
    if len(tables.get("army_emblems", [])) > len(tables.get("armies", [])):
        raise damaged("it has more emblems than armies")
    try:
        # Before the transaction, which on SQLite holds up every other campaign.
        for place, values in enumerate(tables.get("photos", []), 1):
            with _blaming("photos", place, "image"):
                photos.append(filed(pictures.read(read(values["image"]))))
        for place, values in enumerate(tables.get("world_pictures", []), 1):
            with _blaming("world_pictures", place, "image"):
                maps.append(keeping.filed(read(values["image"])))
        for place, values in enumerate(tables.get("army_emblems", []), 1):
            with _blaming("army_emblems", place, "image"):
                army_emblems.append(emblems.filed(read(values["image"])))
        loader = _Loader(
            {
                Campaign: [Campaign(slug=slug)],
                Photo: photos,
                WorldPicture: maps,
                ArmyEmblem: army_emblems,
            }
        )
        with transaction.atomic():
            for name, table in TABLES.items():
                loader.add(name, table, tables.get(name, []))
            yield loader.made[Campaign][0]
    except BaseException:
        for photo in photos:
            photo.image.delete(save=False)
            photo.thumbnail.delete(save=False)
        for picture in maps:
            picture.image.delete(save=False)
        for emblem in army_emblems:
            emblem.image.delete(save=False)
        raise


@contextmanager
def _blaming(table: str, place: int, column: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        cause = f"row {place} of {table} has a bad {column}: {error.messages[0]:.200}"
        raise damaged(cause) from error


class _Loader:
    def __init__(self, begun: dict[type, list[Any]]) -> None:
        self.made = begun

    def add(self, name: str, table: Table, rows: list[dict[str, Any]]) -> None:
        model = table.model
        made = self.made.setdefault(model, [model() for _ in rows])
        fields = [field for field in table.fields if not isinstance(field, models.FileField)]
        for place, (row, values) in enumerate(zip(made, rows, strict=True), 1):
            if table.path == "campaign":
                row.campaign = self.made[Campaign][0]
            for field in fields:
                if field.name in values:
                    with _blaming(name, place, field.name):
                        setattr(row, field.name, self.checked(row, field, values[field.name]))
            if model is Entry:
                _index(row, place)
        if model is Campaign:
            save_new(made[0])
        else:
            model.objects.bulk_create(made, batch_size=500)

    def checked(self, row: Any, field: Any, value: Any) -> Any:
        if value is None:
            if not field.null:
                raise ValidationError("it is empty")
            return None
        if field.is_relation:
            targets = self.made[field.related_model]
            if type(value) is not int or not 1 <= value <= len(targets):
                raise ValidationError("it points to no row")
            return targets[value - 1]
        return value if isinstance(field, models.JSONField) else field.clean(value, row)


def _index(entry: Entry, place: int) -> None:
    try:
        index(entry)
    except (AttributeError, TypeError, ValueError) as error:
        raise damaged(f"row {place} of entries has an event that cannot be read") from error


class Damaged(BadFile):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The export is damaged: {cause}.")
        self.cause = cause


def damaged(cause: str) -> Damaged:
    return Damaged(cause.removesuffix("."))
