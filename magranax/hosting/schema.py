"""How far a database has been migrated."""

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from . import diagnostics


def exists(database: BaseDatabaseWrapper) -> bool:
    return bool(MigrationRecorder(database).applied_migrations())


def pending(database: BaseDatabaseWrapper) -> list[Migration]:
    executor = MigrationExecutor(database)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return [migration for migration, _ in plan]


def is_from_a_newer_version(database: BaseDatabaseWrapper) -> bool:
    """Or from an unreleased one, whose migrations have since been folded together."""
    loader = MigrationLoader(database)
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update(migration.replaces)
    return any(
        key not in known and key[0] in loader.migrated_apps for key in loader.applied_migrations
    )


def require_known(database: BaseDatabaseWrapper) -> None:
    if is_from_a_newer_version(database):
        raise CommandError(diagnostics.NEWER)


def require_current(database: BaseDatabaseWrapper) -> None:
    """For a command that would otherwise miss, or leave out, another version's columns."""
    require_known(database)
    if pending(database):
        raise CommandError(diagnostics.NOT_SET_UP)
