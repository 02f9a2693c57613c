"""The `magranax` command, which is also manage.py."""

import os
import sqlite3
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error

from magranax import data_folder, trouble

# These leave no data folder behind, and run where none can be made.
NEED_NO_SITE = {
    "help",
    "version",
    "--help",
    "--version",
    "check_map",
    "check_roster",
    "forecast",
    "odds",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "magranax.settings"
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        folder = settings.DATA_DIR
        if command not in NEED_NO_SITE:
            data_folder.prepare(folder)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except (Error, sqlite3.Error, OSError) as error:
        if advice := trouble.explain(error):
            sys.exit(f"{advice}\n({str(error).strip()})")
        raise
