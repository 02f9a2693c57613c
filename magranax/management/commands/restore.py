import shutil
import sqlite3
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error

from magranax.backup import BackupError, replacing, restore
from magranax.hosting import diagnostics
from magranax.hosting.startup import open_site


class Command(BaseCommand):
    help = "Read a backup into this site's database, SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file that `backup` wrote, or - for standard input")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the site here, after backing it up"
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        with open_site(alone=True) as was_cut_short:
            try:
                with spooled_input() if file == "-" else Path(file).open("rb") as source:
                    # The command that was killed must work when it is typed again.
                    former = restore(source, overwrite=overwrite or was_cut_short)
            except (BackupError, OSError, Error, sqlite3.Error) as error:
                raise CommandError(f"{cause_of(error, file)}\n{outcome()}") from error
        if former:
            self.stdout.write(f"The site that was here is kept in {former}.")
        self.stdout.write("Restored. Start the site.")


def cause_of(error: Exception, file: str) -> str:
    if isinstance(error, BackupError):
        return str(error)
    return diagnostics.for_the_terminal(error) or f"{file} could not be restored: {error}"


def outcome() -> str:
    if replacing.is_unfinished():
        return "The restore is not finished. Mend that and start the site, which will finish it."
    return "Nothing was restored."


def spooled_input() -> IO[bytes]:
    """A ZIP is read from its end, which a pipe does not allow."""
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    shutil.copyfileobj(sys.stdin.buffer, file)
    return file
