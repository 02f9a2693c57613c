import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from magranax.backup import back_up


class Command(BaseCommand):
    help = "Write the site's data, uploads and key to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the ZIP file to write, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Redirect it to a file, or name one.")
        try:
            back_up(sys.stdout.buffer if file == "-" else Path(file))
        except OSError as error:
            raise CommandError(f"The backup was not written: {error}") from error
        if file != "-":
            self.stdout.write(f"Wrote {file}. It holds the site's key, so keep it private.")
