"""The JPEG files that a row keeps: a battle's photo, a world's picture or an army's emblem."""

from functools import partial

from django.db import models, transaction
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404


def files_of(row: models.Model) -> list[FieldFile]:
    fields = (field for field in row._meta.fields if isinstance(field, models.FileField))
    return [getattr(row, field.name) for field in fields]


def served(file: FieldFile) -> FileResponse:
    try:
        opened = file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    headers = {"Cache-Control": "private, max-age=86400"}
    return FileResponse(opened, content_type="image/jpeg", headers=headers)


def remove(row: models.Model) -> None:
    """Deletes the row, and its files once that is committed."""
    files = files_of(row)
    row.delete()
    for file in files:
        transaction.on_commit(partial(file.storage.delete, file.name or ""), robust=True)


def discard(row: models.Model) -> None:
    """Deletes the files of a row that will not be saved after all."""
    for file in files_of(row):
        file.delete(save=False)
