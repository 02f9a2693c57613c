"""Checks a backup, and keeps a copy of the site, before `replacing` changes anything."""

import sqlite3
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from magranax.hosting import diagnostics, schema

from . import archive, databases, replacing
from .archive import BackupError
from .saving import back_up_before


def restore(source: IO[bytes], *, overwrite: bool = False) -> Path | None:
    """Make this site the one in the backup. Returns where the site it replaced was put."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="tmp-restore-") as name:
        unpacked = Path(name) / "backup"
        unpacked.mkdir()
        archive.unpack(source, unpacked)
        with databases.open_sqlite(unpacked / archive.DATABASE) as copy:
            check(copy)
            databases.migrate(copy)
        try:
            former, damaged = back_up_the_site(overwrite), None
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if diagnostics.explain(error) != diagnostics.DAMAGED:
                raise
            require(overwrite)
            folder = f"damaged-{timezone.now():%Y%m%d-%H%M%S}"
            former = damaged = settings.DATA_DIR / "backups" / folder
        replacing.begin(unpacked, move_site_to=damaged)
    replacing.finish()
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
        raise BackupError(
            "A newer Magranax, or an unreleased one, made this backup. "
            "Upgrade Magranax first, or restore it with the version that made it."
        )


def back_up_the_site(overwrite: bool) -> Path | None:
    has_a_site = holds_a_site()
    if has_a_site:
        require(overwrite)
    if connection.vendor != "sqlite" and schema.is_from_a_newer_version(connection):
        raise BackupError(
            "A newer Magranax, or an unreleased one, has used this database. To go back, restore "
            "into an empty one: docs/hosting.md has the commands under Upgrade."
        )
    return back_up_before("restore") if has_a_site else None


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
