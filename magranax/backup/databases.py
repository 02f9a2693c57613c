"""Copies whole databases. It knows no model by name, so a new one is backed up unasked."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

ALIAS = "backup"


@contextmanager
def open_sqlite(path: Path) -> Iterator[BaseDatabaseWrapper]:
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    config = connections.configure_settings({"default": config})["default"]
    database = connections[ALIAS] = DatabaseWrapper(config, ALIAS)
    try:
        yield database
    finally:
        database.close()
        del connections[ALIAS]


def migrate(database: BaseDatabaseWrapper, leave_out: Collection[Migration] = ()) -> Apps:
    """Migrate, and return the models as they then stand."""
    executor = MigrationExecutor(database)
    targets = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(targets) if step[0] not in leave_out]
    # A data migration's queries go to the default database, which must not be the site's own.
    site, connections["default"] = connections["default"], database
    try:
        return executor.migrate(targets, plan).apps
    finally:
        connections["default"] = site


def copy_pages(source: Path, target: Path) -> None:
    """SQLite to SQLite, as of one moment, while others read and write."""
    try:
        read_pages(source, target, "NORMAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_SHMSIZE:
            raise
        # A full disk has no room for the index that readers share. A lone reader needs none.
        read_pages(source, target, "EXCLUSIVE")


def read_pages(source: Path, target: Path, locking_mode: str) -> None:
    with (
        closing(sqlite3.connect(source, timeout=20)) as reader,
        closing(sqlite3.connect(target, timeout=20)) as writer,
    ):
        reader.executescript(f"PRAGMA locking_mode={locking_mode}; PRAGMA schema_version")
        reader.backup(writer)


def copy_rows(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all of the target's rows. Foreign keys are checked at the end, so order is free."""
    tables = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    names = [model._meta.db_table for model in tables]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), names):
            cursor.execute(statement)
        for model in tables:
            # Plain SQL, because saving a model would stamp its auto_now fields afresh.
            fields = [field for field in model._meta.local_concrete_fields if not field.generated]
            columns = ", ".join(target.ops.quote_name(str(field.column)) for field in fields)
            table = target.ops.quote_name(model._meta.db_table)
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            rows = model._base_manager.using(source.alias).order_by("pk")
            values: Any = (
                [prepare(field, value, target) for field, value in zip(fields, row, strict=True)]
                for row in rows.values_list(*(field.attname for field in fields)).iterator()
            )
            cursor.executemany(insert, values)
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def prepare(field: "models.Field[Any, Any]", value: object, target: BaseDatabaseWrapper) -> object:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(None, target)  # JSON's null, not SQL's.
    return field.get_db_prep_save(value, target)
