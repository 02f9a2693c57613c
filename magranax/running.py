"""Keeps `restore` and `serve` apart, since a server remembers the key and the campaigns.

The lock is an empty SQLite file. That works on every system and between containers, many servers
can hold it at once, and a killed process lets go of it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def hold(statement: str, refusal: str) -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / "running.lock", timeout=1)) as lock:
        try:
            lock.executescript(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(refusal) from error
            raise
        yield


def as_a_server() -> AbstractContextManager[None]:
    refusal = "A backup is being restored. Start the site when that has finished."
    return hold("BEGIN; SELECT count(*) FROM sqlite_master", refusal)


def alone() -> AbstractContextManager[None]:
    refusal = "The site is running. Stop it, then restore again.\nNothing was restored."
    return hold("BEGIN EXCLUSIVE", refusal)
