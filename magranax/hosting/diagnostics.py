"""What a failure of the database or the disk means, and what the host should do about it."""

import errno
import sqlite3

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection

LOCKED = (
    "The SQLite database stayed locked. Close any other program that has it open, and keep "
    "MAGRANAX_DATA_DIR on a local disk, not a network share or a synced folder. "
    "Or set DATABASE_URL to use PostgreSQL."
)
READ_ONLY = (
    "Magranax cannot write to its data folder. Give the folder and everything in it to the user "
    "that runs Magranax (chown -R), or set MAGRANAX_DATA_DIR to another folder."
)
FULL = "The disk that holds MAGRANAX_DATA_DIR is full or failing. Make room on it."
DAMAGED = "The SQLite database is damaged. Bring back a backup: magranax restore --overwrite FILE."
UNREACHABLE = (
    "PostgreSQL cannot be reached. Check that it is running, and that DATABASE_URL has the right "
    "host, port, database, user and password."
)
NOT_SET_UP = (
    "The database holds no site, or one from another version. Set MAGRANAX_DATA_DIR and "
    "DATABASE_URL as they are set for `serve`, or run `serve` once to set it up."
)
NEWER = (
    "A newer Magranax, or an unreleased one, has used this database. Go on with that version, "
    "or restore a backup from before it, such as backups/before-upgrade-*.zip in the data folder."
)
SQLITE_SAYS = {
    "no such table": NOT_SET_UP,
    "no such column": NOT_SET_UP,
    "locked": LOCKED,
    "locking protocol": LOCKED,
    "readonly": READ_ONLY,
    "unable to open": READ_ONLY,
    "disk is full": FULL,
    "disk I/O": FULL,
    "malformed": DAMAGED,
    "not a database": DAMAGED,
}
NO_SUCH_TABLE_OR_COLUMN = ("42P01", "42703")  # as PostgreSQL says it


def is_out_of_room(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return "database or disk is full" in str(error)  # as SQLite says it


def for_the_terminal(error: BaseException) -> str:
    """The advice with the details that a page must not show, or "" if there is none."""
    advice = explain(error).replace("holds MAGRANAX_DATA_DIR", f"holds {settings.DATA_DIR}")
    return advice and f"{advice}\n({str(error).strip()})"


def explain(error: BaseException | None) -> str:
    """Advice for the host, or "" if the fault is not theirs to mend."""
    if isinstance(error, DatabaseError | sqlite3.Error) and connection.vendor == "sqlite":
        return next((advice for sign, advice in SQLITE_SAYS.items() if sign in str(error)), "")
    if error and getattr(error.__cause__, "sqlstate", None) in NO_SUCH_TABLE_OR_COLUMN:
        return NOT_SET_UP
    if isinstance(error, OperationalError | InterfaceError):
        # Classes 08 and 57 are lost connections and shutdowns; a deadlock is our own fault.
        state = getattr(error.__cause__, "sqlstate", None) or "08"
        return UNREACHABLE if state.startswith(("08", "57")) else ""
    if isinstance(error, OSError):
        if is_out_of_room(error):
            return FULL
        ours = str(error.filename).startswith(str(settings.DATA_DIR))
        if ours and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return READ_ONLY
    return ""
