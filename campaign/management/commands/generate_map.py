import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.data.factions import FACTIONS
from campaign.data.presets import PRESETS
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES
from campaign.management.files import print_as_utf8
from campaign.maps.files import default_board, write_map
from campaign.maps.generating import Wishes, generate
from campaign.maps.generating.wishes import HEXES_PER_ARMY, MAX_SEED


class Command(BaseCommand):
    help = "Print a new map as CSV, on which each Magranax faction can meet its objectives."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--armies", type=int, default=len(FACTIONS), metavar="N", help="default: %(default)s"
        )
        parser.add_argument("--seed", type=int, metavar="S", help="the same seed, the same map")

    def handle(self, *args: Any, armies: int, seed: int | None, **options: Any) -> None:
        if not MIN_ARMIES <= armies <= MAX_ARMIES:
            raise CommandError(
                f"A campaign has from {MIN_ARMIES} to {MAX_ARMIES} armies, not {armies}."
            )
        if seed is None:
            seed = secrets.randbelow(MAX_SEED)
            self.stderr.write(f"For this map again, add --seed {seed}", style_func=str)
        factions = [each for preset in PRESETS.values() for each in preset.factions.values()]
        present = default_board()
        board = generate(present, factions, Wishes.usual(present, armies * HEXES_PER_ARMY), seed)
        print_as_utf8()
        self.stdout.write(write_map(board))
