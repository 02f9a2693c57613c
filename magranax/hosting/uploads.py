"""Keeps the uploaded files in step with the rows that name them.

A file is written before its row, so a kill or a failure between the two would leave the file for
good. Each new file therefore has a marker until its row is seen. Only marked files are ever removed
unasked: a server that is pointed at the wrong database must not take every photo for unused.
"""

import os
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from django.apps import apps
from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import models

# Longer than the largest import takes.
SECONDS_TO_SAVE_A_ROW = 60 * 60


class Storage(FileSystemStorage):
    def _save(self, name: str, content: Any) -> str:
        _markers_folder().mkdir(exist_ok=True)
        (_markers_folder() / quote(name, safe="")).touch()
        try:
            name = str(super()._save(name, content))  # type: ignore[misc]
            # Or a power cut could keep the row and lose the file's contents.
            with Path(self.path(name)).open("r+b") as file:
                os.fsync(file.fileno())
        except OSError:
            self.delete(name)
            raise
        return name


def settle() -> None:
    """Unmark the new files that have a row, and remove those that will never get one."""
    if not (markers := _markers()):
        return
    too_old, used = time.time() - SECONDS_TO_SAVE_A_ROW, used_names()
    for marker in markers:
        name = unquote(marker.name)
        if name in used:
            marker.unlink(missing_ok=True)
        elif _is_older(marker, too_old):
            default_storage.delete(name)
            marker.unlink(missing_ok=True)


def abandon_unsaved() -> None:
    """No other process is running, so `settle` need not wait for any more rows."""
    for marker in _markers():
        os.utime(marker, (0, 0))


def used_names() -> set[str]:
    return {
        name
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, models.FileField)
        for name in model._base_manager.values_list(field.name, flat=True)
    }


def stored_names() -> set[str]:
    root = Path(settings.MEDIA_ROOT)
    return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}


def unused_names() -> set[str]:
    """In this order, so that a file that is being added meanwhile is not among them."""
    stored = stored_names()
    new = {unquote(marker.name) for marker in _markers()}
    return stored - new - used_names()


def _markers_folder() -> Path:
    return Path(settings.MEDIA_ROOT).with_name("new-uploads")


def _markers() -> list[Path]:
    return list(_markers_folder().glob("*"))


def _is_older(marker: Path, moment: float) -> bool:
    try:
        return marker.stat().st_mtime < moment
    except FileNotFoundError:
        return False  # Another server has just settled it.
