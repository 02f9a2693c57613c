import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from magranax import running
from magranax.backup import BackupError, restore


class Command(BaseCommand):
    help = "Read a backup into this site's database, SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file that `backup` wrote, or - for standard input")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the site here, after backing it up"
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        try:
            with (
                running.alone(),
                spooled_input() if file == "-" else Path(file).open("rb") as source,
            ):
                former = restore(source, overwrite=overwrite)
        except BackupError as error:
            raise CommandError(f"{error}\nNothing was restored.") from error
        except OSError as error:
            raise CommandError(f"{file} could not be restored: {error}") from error
        if former:
            self.stdout.write(f"The site that was here is kept in {former}.")
        self.stdout.write("Restored. Start the site.")


def spooled_input() -> IO[bytes]:
    """A ZIP is read from its end, which a pipe does not allow."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    shutil.copyfileobj(sys.stdin.buffer, file)
    return file
