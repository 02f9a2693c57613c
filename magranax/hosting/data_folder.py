"""The folder that holds the SQLite database, the secret key and the uploads."""

import errno
import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret-key"


def prepare(folder: Path) -> None:
    """Make the folder, and say what to do if we cannot write in it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        for path in folder.iterdir():
            if path.name != "lost+found" and not os.access(path, os.R_OK | os.W_OK):
                raise PermissionError(13, f"{path.name} belongs to another user")
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT) and folder.is_dir():
            return  # A full disk can still be read, and backed up to another.
        user = os.getuid() if hasattr(os, "getuid") else "USER"
        raise ImproperlyConfigured(
            f"Magranax cannot write to its data folder, {folder}: {error.strerror}.\n"
            f"Give the folder to the user that runs Magranax (chown -R {user} {folder}), "
            "or set MAGRANAX_DATA_DIR to another folder."
        ) from error


def secret_key(folder: Path) -> str:
    """The site's key, which is made on first use."""
    path = folder / KEY_FILE
    if not path.exists():
        prepare(folder)
        write_key(folder, secrets.token_urlsafe(50))
    return path.read_text().strip()


def write_key(folder: Path, key: str) -> None:
    draft = folder / f"{KEY_FILE}.new"  # One name, so that failures do not pile up.
    draft.touch(mode=0o600)
    with draft.open("w") as file:
        file.write(key + "\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / KEY_FILE)
