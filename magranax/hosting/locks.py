"""Locks between the servers and commands that share a data folder.

Each lock is an empty SQLite file. That works on every system and between containers, many
processes can hold one at once, and a killed process lets go of it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

SHARED = "BEGIN; SELECT count(*) FROM sqlite_master"
EXCLUSIVE = "BEGIN EXCLUSIVE"
ADVISORY_LOCK = int.from_bytes(b"magranax")


class Busy(CommandError):
    """Another process holds the lock."""


@contextmanager
def hold(file: str, statement: str, refusal: str = "", seconds: float = 0) -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / file, timeout=seconds)) as lock:
        try:
            # With no journal, it needs no room on the disk.
            lock.executescript(f"PRAGMA journal_mode=OFF; {statement}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Busy(refusal) from error
            raise
        yield


def with_others() -> AbstractContextManager[None]:
    refusal = "A backup is being restored. Try again when that has finished."
    return hold("running.lock", SHARED, refusal)


def alone() -> AbstractContextManager[None]:
    """For a restore, since a server remembers the key and the campaigns."""
    refusal = (
        "The site is running, or another command is using it. Stop it, then restore again.\n"
        "Nothing was restored."
    )
    return hold("running.lock", EXCLUSIVE, refusal)


def is_idle() -> bool:
    try:
        with alone():
            return True
    except Busy:
        return False


@contextmanager
def in_turn() -> Iterator[None]:
    """For what a process does as it starts. It waits for any that began earlier."""
    with ExitStack() as held:
        while True:
            try:
                # A second at a time, because SQLite does not hear Ctrl+C while it waits.
                held.enter_context(hold("starting.lock", EXCLUSIVE, seconds=1))
                break
            except Busy:
                continue
        yield


@contextmanager
def setting_up() -> Iterator[None]:
    """One process at a time migrates. PostgreSQL's own lock also reaches other machines."""
    with in_turn(), ExitStack() as held:
        if connection.vendor == "postgresql":
            cursor = held.enter_context(connection.cursor())
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            held.callback(cursor.execute, "SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
        yield
