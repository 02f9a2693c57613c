import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from campaign.data.presets import AS_WRITTEN
from campaign.engine.words import listed
from campaign.management.files import print_as_utf8, read_file
from campaign.maps.files import MapFile, read_map, write_map
from campaign.maps.files.preview import Preview, faction_names
from campaign.maps.files.rows import check_room_for_tiles
from campaign.web.files.raw import MAX_BYTES


class Command(BaseCommand):
    help = "Show what importing a map file would give, by the rules as written."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, .xlsx or HexJSON")
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--csv", action="store_true", help="print the map as clean CSV")
        form.add_argument("--json", action="store_true", help="print each attack's briefing too")
        parser.add_argument(
            "--new-tiles", action="store_true", help="make a kind of tile for each unknown one"
        )

    def handle(self, *args: Any, file: Path, new_tiles: bool, **options: Any) -> None:
        factions = AS_WRITTEN.factions

        def read(data: bytes) -> MapFile:
            found = read_map(data, file.name, faction_names(factions.values()), new_tiles=new_tiles)
            check_room_for_tiles(found)
            return found

        found = read_file(file, MAX_BYTES, read)
        if found.new_tiles:
            found.notes.append(f"New kinds of tile: {listed(k.name for k in found.new_tiles)}.")
        print_as_utf8()
        if options["csv"]:
            self.stdout.write(write_map(found.board, found.owners, found.new_tiles))
            for note in found.notes:
                self.stderr.write(note)
            return
        preview = Preview(found, factions, AS_WRITTEN.settings)
        if options["json"]:
            made = [{"slug": k.slug, "name": k.name, "points": k.points} for k in found.new_tiles]
            self.stdout.write(
                json.dumps(preview.as_json() | {"new_tiles": made}, ensure_ascii=False)
            )
        else:
            self.stdout.write(preview.as_text())
