"""The `magranax` command, which is also manage.py."""

import os
import sqlite3
import sys
from contextlib import AbstractContextManager, nullcontext

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import Error, connection

from magranax import __version__
from magranax.hosting import data_folder, diagnostics, schema
from magranax.hosting.startup import open_site

# These leave no data folder behind, and run where none can be made.
NEED_NO_SITE = {
    "help",
    "--help",
    "check_map",
    "check_roster",
    "forecast",
    "generate_map",
    "odds",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "magranax.settings"
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in ("version", "--version"):  # Django would give its own.
        print(f"Magranax {__version__}")
        return
    try:
        folder = settings.DATA_DIR
        if command not in NEED_NO_SITE:
            data_folder.prepare(folder)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        with site_for(command):
            if command == "migrate":
                schema.require_known(connection)
            execute_from_command_line(sys.argv)
    except CommandError as error:
        sys.exit(str(error))
    except (Error, sqlite3.Error, OSError) as error:
        if advice := diagnostics.for_the_terminal(error):
            sys.exit(advice)
        raise


def site_for(command: str) -> AbstractContextManager[object]:
    # A restore opens the site itself, to have it alone.
    if command in NEED_NO_SITE or command == "restore":
        return nullcontext()
    django.setup()
    return open_site()
