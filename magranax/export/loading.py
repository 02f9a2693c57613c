"""Making a campaign from its tables.

On SQLite a transaction holds up every campaign, so the rows go in a few hundred at a time. Until
the last transaction the campaign is `arriving`: it is private, and has no account, no invite and
no address that anyone knows.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import chain
from typing import Any

from django.core.exceptions import ValidationError
from django.db import Error, models, transaction
from django.utils import timezone

from battles.stories import photos
from campaign.desk.deletion import delete_campaign
from campaign.engine.words import plural
from campaign.journal.entries import index
from campaign.lobby import emblems
from campaign.lobby.creating import save_new
from campaign.maps.pictures import keeping
from campaign.models import Campaign, Entry
from campaign.models.campaign import new_invite
from campaign.web.files import pictures, stored
from magranax.hosting.uploads import SECONDS_TO_SAVE_A_ROW

from .rows import Tables, damaged
from .tables import TABLES, Table

ROWS_AT_ONCE = 250
# For each table with uploads: what checks one, writes its files and gives its row unsaved.
FILERS: dict[str, Callable[[bytes], models.Model]] = {
    "photos": lambda data: photos.filed(pictures.read(data)),
    "world_pictures": keeping.filed,
    "army_emblems": emblems.filed,
}


@contextmanager
def loading(
    tables: Tables,
    read: Callable[[str], bytes],
    slug: str,
    *checks: Callable[[Campaign], None],
) -> Iterator[Campaign]:
    """Make the campaign and check it. The block is the transaction in which it comes into view.

    If any of that fails, no row and no upload is left behind.
    """
    unknown = f"arriving-{secrets.token_hex(16)}"
    campaign = Campaign(slug=unknown, invite="", arriving=timezone.now())
    with_files: dict[str, list[models.Model]] = {name: [] for name in FILERS}
    if len(tables.get("world_pictures", [])) > keeping.MOST_IN_A_CAMPAIGN:
        raise damaged(f"a map holds at most {keeping.MOST_IN_A_CAMPAIGN} pictures")
    if len(tables.get("army_emblems", [])) > len(tables.get("armies", [])):
        raise damaged("it has more emblems than armies")
    try:
        for name, filed in FILERS.items():
            for place, values in enumerate(tables.get(name, []), 1):
                with _blaming(name, place, "image"):
                    with_files[name].append(filed(read(values["image"])))
        begun = {TABLES[name].model: rows for name, rows in with_files.items()}
        loader = _Loader(begun | {Campaign: [campaign]})
        for name, table in TABLES.items():
            loader.add(name, table, tables.get(name, []))
        for check in checks:
            check(campaign)
        with transaction.atomic():
            campaign.refresh_from_db()
            campaign.slug, campaign.invite, campaign.arriving = slug, new_invite(), None
            campaign.public = loader.public
            save_new(campaign)
            yield campaign
    except BaseException:
        with suppress(Error):  # `remove_abandoned` tries again
            for unfinished in Campaign.objects.filter(slug=unknown):
                delete_campaign(unfinished)
        for row in chain(*with_files.values()):
            stored.discard(row)
        raise


def remove_abandoned() -> None:
    """Delete what is left of the imports whose process died."""
    too_old = timezone.now() - timedelta(seconds=SECONDS_TO_SAVE_A_ROW)
    for campaign in Campaign.objects.filter(arriving__lt=too_old):
        with suppress(Campaign.DoesNotExist):  # another server was quicker
            delete_campaign(campaign)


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
        self.public = False  # what the campaign will be, once it has arrived

    def add(self, name: str, table: Table, rows: list[dict[str, Any]]) -> None:
        model = table.model
        made = self.made.setdefault(model, [model() for _ in rows])
        fields = [field for field in table.fields if not isinstance(field, models.FileField)]
        for start in range(0, len(rows), ROWS_AT_ONCE):
            batch = made[start : start + ROWS_AT_ONCE]
            for place, row in enumerate(batch, start + 1):
                if table.path == "campaign":
                    row.campaign = self.made[Campaign][0]
                self.fill(row, fields, rows[place - 1], name, place)
            if model is Campaign:
                self.public, batch[0].public = batch[0].public, False
            with transaction.atomic():
                model.objects.bulk_create(batch)

    def fill(
        self, row: Any, fields: list[Any], values: dict[str, Any], table: str, place: int
    ) -> None:
        for field in fields:
            if field.name in values:
                with _blaming(table, place, field.name):
                    setattr(row, field.name, self.checked(row, field, values[field.name]))
        if isinstance(row, Entry):
            _index(row, place)

    def checked(self, row: Any, field: Any, value: Any) -> Any:
        if value is None:
            if not field.null:
                raise ValidationError("it is empty")
            return None
        if field.is_relation:
            targets = self.made[field.related_model]
            if type(value) is not int or not 1 <= value <= len(targets):
                raise ValidationError(_no_such_row(field.related_model, value, len(targets)))
            return targets[value - 1]
        return value if isinstance(field, models.JSONField) else field.clean(value, row)


def _no_such_row(model: type, value: Any, rows: int) -> str:
    table = next(name for name, each in TABLES.items() if each.model is model)
    if type(value) is not int:
        return f"it must be the number of a row of {table}, counting from 1"
    return f"it names row {value} of {table}, but that table has {plural(rows, 'row')}"


def _index(entry: Entry, place: int) -> None:
    try:
        index(entry)
    except (AttributeError, TypeError, ValueError) as error:
        raise damaged(f"row {place} of entries has an event that cannot be read") from error
