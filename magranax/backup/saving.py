import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from magranax.hosting import diagnostics, schema, uploads

from . import archive, databases
from .archive import BackupError

SCRATCH = "magranax-unfinished-backup-"
SECONDS_TO_BACK_UP = 24 * 60 * 60


def back_up(target: Path | IO[bytes]) -> None:
    """Write a backup while the site runs. A file appears whole or not at all.

    Nothing is written in the data folder, whose disk may be full.
    """
    if not isinstance(target, Path):
        with scratch_in(Path(tempfile.gettempdir())) as scratch:
            try:
                archive.write(target, members(scratch))
                target.flush()
            except OSError as error:
                cause = f"{error.filename or 'standard output'}: {error.strerror}"
                raise BackupError(f"The backup was not written. {cause}.") from error
        return
    if target.exists() and not archive.is_a_backup(target):
        raise BackupError(f"{target} exists and is not a backup. Name a new file.")
    if not target.parent.is_dir():
        raise BackupError(f"There is no folder {target.parent} to write the backup in.")
    with scratch_in(target.parent) as scratch:
        draft = scratch / "draft.zip"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            archive.write(file, members(scratch))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def back_up_before(what: str) -> Path:
    path = Path(settings.DATA_DIR) / "backups" / f"before-{what}-{timezone.now():%Y%m%d-%H%M%S}.zip"
    path.parent.mkdir(exist_ok=True)
    # By way of a folder that the next command removes, should this one be killed.
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="tmp-backup-") as name:
        back_up(draft := Path(name) / path.name)
        shutil.move(draft, path)
    return path


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Also removes what killed backups left there, and names the folder if it has no room."""
    for leftover in folder.glob(f"{SCRATCH}*"):
        with suppress(OSError):
            if leftover.stat().st_mtime < time.time() - SECONDS_TO_BACK_UP:
                shutil.rmtree(leftover)
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=SCRATCH) as name:
            yield Path(name)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        if diagnostics.is_out_of_room(error):
            raise BackupError(
                f"The backup was not written: the disk that holds {folder.resolve()} is full."
            ) from error
        raise


def members(scratch: Path) -> Iterator[tuple[str, Path]]:
    """A file is stored before its row and removed after it. So that every row has its file, the
    uploads are taken before the database, and any that are new by then are taken after it."""
    earlier = uploads.stored_names()
    yield from in_uploads(earlier)
    snapshot(scratch / archive.DATABASE)
    yield from in_uploads(uploads.stored_names() - earlier)
    yield archive.DATABASE, scratch / archive.DATABASE
    (scratch / archive.KEY).write_text(f"{settings.SECRET_KEY}\n")
    yield archive.KEY, scratch / archive.KEY


def in_uploads(names: set[str]) -> list[tuple[str, Path]]:
    return [(f"{archive.UPLOADS}/{n}", Path(settings.MEDIA_ROOT) / n) for n in sorted(names)]


def snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        databases.copy_pages(connection.settings_dict["NAME"], path)
        with databases.open_sqlite(path) as copy:
            return require_a_site(copy)
    require_a_site(connection)
    if schema.is_from_a_newer_version(connection):
        raise BackupError(
            "A newer Magranax, or an unreleased one, has used this database. "
            "Back it up with that version."
        )
    with databases.open_sqlite(path) as copy:
        apps = databases.migrate(copy, leave_out=schema.pending(connection))
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            databases.copy_rows(apps, connections["default"], copy)


def require_a_site(database: BaseDatabaseWrapper) -> None:
    if not schema.exists(database):
        raise BackupError(
            f"There is no site to back up in {settings.DATA_DIR}. "
            "Set MAGRANAX_DATA_DIR and DATABASE_URL as they are set for `serve`."
        )
