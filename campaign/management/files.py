"""What the commands that check a user's file have in common."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from django.core.management.base import CommandError

from campaign.web.files.raw import BadFile

Found = TypeVar("Found")


def read_file(file: Path, limit: int, read: Callable[[bytes], Found]) -> Found:
    """The reader gets one byte past the limit, so that it can refuse a file that is too large."""
    try:
        with file.open("rb") as opened:
            return read(opened.read(limit + 1))
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
    except BadFile as error:
        raise CommandError(f"{file} cannot be imported.\n{error}") from error


def print_as_utf8() -> None:
    """Whatever the locale, so that no name is lost."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
