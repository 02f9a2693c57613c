import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from campaign.data.presets import AS_WRITTEN
from campaign.management.files import print_as_utf8, read_file
from campaign.maps.files import read_map, write_map
from campaign.maps.files.preview import Preview, faction_names
from campaign.web.files.raw import MAX_BYTES


class Command(BaseCommand):
    help = "Show what importing a map file would give, by the rules as written."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, .xlsx or HexJSON")
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--csv", action="store_true", help="print the map as clean CSV")
        form.add_argument("--json", action="store_true", help="print each attack's briefing too")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        factions = AS_WRITTEN.factions
        names = faction_names(factions.values())
        found = read_file(file, MAX_BYTES, lambda data: read_map(data, file.name, names))
        print_as_utf8()
        if options["csv"]:
            self.stdout.write(write_map(found.board, found.owners))
            for note in found.notes:
                self.stderr.write(note)
            return
        preview = Preview(found, factions, AS_WRITTEN.settings)
        if options["json"]:
            self.stdout.write(json.dumps(preview.as_json(), ensure_ascii=False))
        else:
            self.stdout.write(preview.as_text())
