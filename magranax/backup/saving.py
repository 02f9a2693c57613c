import os
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection, connections, transaction
from django.utils import timezone

from magranax import schema
from magranax.backup import archive, databases
from magranax.backup.archive import BackupError


def back_up(target: Path | IO[bytes]) -> None:
    """Write a backup while the site runs. A file appears whole or not at all."""
    if not schema.exists(connection):
        raise BackupError(
            f"There is no site to back up in {settings.DATA_DIR}. "
            "Set MAGRANAX_DATA_DIR and DATABASE_URL as they are set for `serve`."
        )
    if not isinstance(target, Path):
        return write(target)
    if target.exists() and not archive.is_a_backup(target):
        raise BackupError(f"{target} exists and is not a backup. Name a new file.")
    if not target.parent.is_dir():
        raise BackupError(f"There is no folder {target.parent} to write the backup in.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def back_up_before(what: str) -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"before-{what}-{timezone.now():%Y%m%d-%H%M%S}.zip"
    back_up(path)
    return path


def write(target: IO[bytes]) -> None:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="tmp-backup-") as name:
        files = {part: Path(name) / part for part in (archive.DATABASE, archive.KEY)}
        files[archive.KEY].write_text(f"{settings.SECRET_KEY}\n")
        # The database goes first: a file is stored before the row that names it is committed.
        snapshot(files[archive.DATABASE])
        uploads = Path(settings.MEDIA_ROOT)
        for path in sorted(uploads.rglob("*")):
            if path.is_file():
                files[f"{archive.UPLOADS}/{path.relative_to(uploads).as_posix()}"] = path
        archive.write(target, files)


def snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        databases.copy_pages(connection.settings_dict["NAME"], path)
        return
    if schema.is_from_a_newer_version(connection):
        raise BackupError("A newer Magranax has used this database. Back it up with that version.")
    with databases.open_sqlite(path) as copy:
        apps = databases.migrate(copy, leave_out=schema.pending(connection))
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            databases.copy_rows(apps, connections["default"], copy)
