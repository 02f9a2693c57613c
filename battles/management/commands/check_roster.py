import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from battles.rosters.files import MAX_BYTES, read_army_list
from campaign.management.files import print_as_utf8, read_file


class Command(BaseCommand):
    help = "Show what importing an army list would give."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="text, .ros, .rosz, JSON, CSV or .xlsx")
        parser.add_argument("--json", action="store_true", help="print it as JSON")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        found = read_file(file, MAX_BYTES, read_army_list)
        print_as_utf8()
        if options["json"]:
            self.stdout.write(json.dumps(found.as_json(), ensure_ascii=False))
        else:
            self.stdout.write(found.as_text())
