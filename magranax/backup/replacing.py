"""Puts an unpacked backup in the site's place, all or nothing.

The database and the files cannot change in one step. So the backup's folder is first renamed to
`restoring`, and no command uses the site until that folder is gone. Every step of `finish` can be
repeated, so whichever command comes after a kill carries on from there.
"""

import json
import os
import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, connections

from magranax.hosting import data_folder, uploads

from . import archive, databases
from .archive import BackupError

PLAN = "plan.json"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "restoring"


def is_unfinished() -> bool:
    return (folder() / PLAN).exists()


def begin(unpacked: Path, move_site_to: Path | None) -> None:
    """Once this returns, the restore will happen. `move_site_to` is for a damaged site."""
    files = unpacked / archive.UPLOADS
    plan = {
        "database": database_name(),
        "uploads": [p.relative_to(files).as_posix() for p in files.rglob("*") if p.is_file()],
        "move_site_to": move_site_to and move_site_to.relative_to(settings.DATA_DIR).as_posix(),
    }
    (unpacked / PLAN).write_text(json.dumps(plan))
    flush(*unpacked.rglob("*"), unpacked)
    unpacked.rename(folder())
    flush(settings.DATA_DIR)


def finish() -> None:
    plan = json.loads((folder() / PLAN).read_text())
    if plan["database"] != database_name():
        raise BackupError(
            f"A restore into {plan['database']} was cut short. To finish it, set DATABASE_URL as "
            f"it was then. If that database is gone, delete {folder()} and restore again."
        )
    if (database := folder() / archive.DATABASE).exists():
        if plan["move_site_to"]:
            move_site(settings.DATA_DIR / plan["move_site_to"])
        if connection.vendor == "sqlite":
            replace_sqlite(database)
        else:
            replace_rows(database)
    replace_uploads(set(plan["uploads"]))
    data_folder.write_key(settings.DATA_DIR, (folder() / archive.KEY).read_text().strip())
    flush(settings.DATA_DIR)
    # Adds the content types and permissions of any model that is newer than the backup.
    call_command("migrate", verbosity=0)
    discard()


def discard() -> None:
    """By way of a scratch folder's name, so that a kill cannot leave half a plan to follow."""
    shutil.rmtree(folder().rename(folder().with_name("tmp-restore-done")))


def database_name() -> str:
    if connection.vendor == "sqlite":
        return "SQLite"
    return "PostgreSQL ({NAME} at {HOST}:{PORT})".format(**connection.settings_dict)


def sqlite_files() -> list[Path]:
    database = Path(connection.settings_dict["NAME"]).resolve()
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def move_site(target: Path) -> None:
    connection.close()
    target.mkdir(parents=True, exist_ok=True)
    key = settings.DATA_DIR / data_folder.KEY_FILE
    for path in (*sqlite_files(), Path(settings.MEDIA_ROOT), key):
        if path.exists():
            shutil.move(path, target / path.name)


def replace_sqlite(copy: Path) -> None:
    connection.close()
    database, *logs = sqlite_files()
    for log in logs:
        log.unlink(missing_ok=True)
    shutil.move(copy, database)


def replace_rows(copy: Path) -> None:
    call_command("migrate", verbosity=0)
    try:
        with databases.open_sqlite(copy) as source:
            databases.copy_rows(databases.migrate(source), source, connections["default"])
    except (DataError, IntegrityError) as error:
        discard()  # The transaction was rolled back, and no file has been touched.
        raise BackupError(f"PostgreSQL refused the backup's data: {error}") from error
    copy.unlink()


def replace_uploads(names: set[str]) -> None:
    """File by file, since the uploads folder may be a link to another disk."""
    root = Path(settings.MEDIA_ROOT)
    for name in uploads.stored_names() - names:
        (root / name).unlink()
    for name in names:
        if (source := folder() / archive.UPLOADS / name).exists():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, root / name)
    flush(*{(root / name).parent for name in names})


def flush(*paths: Path) -> None:
    """To the disk, for a power cut's sake. Windows cannot open a folder."""
    for path in paths:
        if path.is_file() or os.name == "posix":
            descriptor = os.open(path, os.O_RDWR if path.is_file() else os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
