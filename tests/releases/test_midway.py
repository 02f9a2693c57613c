"""Campaigns that release 1 left in the middle of each step open whole, and play on as it would.

Their story has no total slaughter, and nobody loses a spaceport before their moves: rules 5.3 and
7.4 were corrected after release 1, and `test_old_history` has what remains true there.
"""

import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parent / "1-midway" / "backup.zip"

# Gives PostgreSQL the tables and rows of release 1, as a site that ran on it would have them.
COPY_TO_POSTGRESQL = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from magranax.backup import databases
with databases.open_sqlite({file!r}) as old:
    executor, applied = MigrationExecutor(connection), MigrationRecorder(old).applied_migrations()
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in plan if (step[0].app_label, step[0].name) in applied]
    databases.copy_rows(executor.migrate(list(applied), plan).apps, old, connection)
"""


def assert_every_stop_plays_on(site, campaigns, first=""):
    said = site.python(f"from tests.releases import midway\n{first}\nmidway.check_every_stop()")
    assert f"{campaigns} campaigns checked: the entries add up" in said


def test_a_database_is_migrated(site):
    with zipfile.ZipFile(BACKUP) as archive:
        file = archive.extract("database.sqlite3", site.folder)
    if "DATABASE_URL" in site.env:
        site.python(COPY_TO_POSTGRESQL.format(file=file))
    else:
        Path(file).rename(site.folder / "magranax.sqlite3")
    site.run("migrate")
    assert_every_stop_plays_on(site, 10)


def test_a_backup_is_restored(site):
    site.run("restore", BACKUP)
    assert_every_stop_plays_on(site, 10)


def test_exports_are_imported(site):
    assert_every_stop_plays_on(site.without_sample(), 9, first="midway.import_exports()")
