import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, DataError, IntegrityError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from magranax import data_folder, schema, trouble
from magranax.backup import archive, databases
from magranax.backup.archive import BackupError
from magranax.backup.saving import back_up_before


def restore(source: IO[bytes], *, overwrite: bool = False) -> Path | None:
    """Make this site the one in the backup. Returns where the site it replaced was put."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="tmp-restore-") as name:
        folder = Path(name)
        archive.unpack(source, folder)
        with databases.open_sqlite(folder / archive.DATABASE) as copy:
            check(copy)
            apps = databases.migrate(copy)
            former = put_site_aside(overwrite)
            if connection.vendor == "sqlite":
                connection.close()
                databases.copy_pages(folder / archive.DATABASE, connection.settings_dict["NAME"])
            else:
                call_command("migrate", verbosity=0)
                try:
                    databases.copy_rows(apps, copy, connections["default"])
                except (DataError, IntegrityError) as error:
                    raise BackupError(f"PostgreSQL refused the backup's data: {error}") from error
        uploads = Path(settings.MEDIA_ROOT)
        shutil.rmtree(uploads, ignore_errors=True)
        if (folder / archive.UPLOADS).exists():
            # Moved, because there may be no room for a second copy, and the database is in.
            shutil.copytree(
                folder / archive.UPLOADS, uploads, copy_function=shutil.move, dirs_exist_ok=True
            )
        data_folder.write_key(settings.DATA_DIR, (folder / archive.KEY).read_text().strip())
    # Adds the content types and permissions of any model that is newer than the backup.
    call_command("migrate", verbosity=0)
    return former


def check(copy: BaseDatabaseWrapper) -> None:
    try:
        with copy.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            sound = cursor.fetchone() == ("ok",)
        copy.check_constraints()
    except DatabaseError as error:
        raise BackupError(f"The backup's database is damaged: {error}") from error
    if not sound or not schema.exists(copy):
        raise BackupError("The backup's database is damaged.")
    if schema.is_from_a_newer_version(copy):
        raise BackupError("A newer Magranax made this backup. Upgrade Magranax first.")


def put_site_aside(overwrite: bool) -> Path | None:
    try:
        if not holds_a_site():
            return None
        require(overwrite)
        if connection.vendor != "sqlite" and schema.is_from_a_newer_version(connection):
            raise BackupError(
                "A newer Magranax has used this database. To go back, restore into an empty one: "
                "docs/hosting.md has the commands under Upgrade."
            )
        return back_up_before("restore")
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if trouble.explain(error) != trouble.DAMAGED:
            raise
    require(overwrite)
    return put_damaged_site_aside()


def require(overwrite: bool) -> None:
    if not overwrite:
        raise BackupError(
            "There is already a site here. To replace it, add --overwrite; "
            f"it will be backed up into {settings.DATA_DIR / 'backups'} first."
        )


def holds_a_site() -> bool:
    tables = {"magranax_user", "campaign_campaign"} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def put_damaged_site_aside() -> Path:
    connection.close()
    folder = Path(settings.DATA_DIR) / "backups" / f"damaged-{timezone.now():%Y%m%d-%H%M%S}"
    folder.mkdir(parents=True)
    database = Path(connection.settings_dict["NAME"])
    key = settings.DATA_DIR / data_folder.KEY_FILE
    for path in (*database.parent.glob(f"{database.name}*"), Path(settings.MEDIA_ROOT), key):
        if path.exists():
            shutil.move(path, folder)
    return folder
