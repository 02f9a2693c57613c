import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from tqdm import tqdm

from campaign.data.presets import AS_WRITTEN, PRESETS
from campaign.engine import Game, Refused
from campaign.engine.words import listed
from campaign.forecast.positions import position
from campaign.forecast.runs import play_many
from campaign.forecast.summary import SHARES, summarise
from campaign.management.files import print_as_utf8
from campaign.maps.files import default_board
from campaign.models import Campaign
from magranax.hosting import schema

MAX_RUNS = 100_000


class Command(BaseCommand):
    help = "Play a campaign many times by autopilot, and say how it tends to go."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--runs", type=int, default=200, help="campaigns to play (200)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed repeats exactly (1)")
        parser.add_argument("--json", action="store_true", help="print every figure as JSON")
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--preset", choices=list(PRESETS), default=AS_WRITTEN.slug)
        what.add_argument("--campaign", metavar="SLUG", help="one of this site's, as it stands")
        parser.add_argument(
            "--from-start", action="store_true", help="that campaign from its start"
        )

    def handle(self, *args: Any, runs: int, seed: int, **options: Any) -> None:
        if not 1 <= runs <= MAX_RUNS:
            raise CommandError(f"--runs is from 1 to {MAX_RUNS:,}, not {runs:,}.")
        if options["campaign"]:
            game = _position(options["campaign"], options["from_start"])
        else:
            game = PRESETS[options["preset"]].game(default_board())
        quiet = options["verbosity"] == 0 or None  # None draws the bar only on a terminal
        played = tqdm(play_many(game, runs, seed), total=runs, unit=" campaigns", disable=quiet)
        summary = summarise(game, list(played), seed)
        print_as_utf8()
        self.stdout.write(json.dumps(summary, indent=1) if options["json"] else _table(summary))


def _position(slug: str, from_start: bool) -> Game:
    missing = CommandError(f"This site has no campaign called {slug}.")
    if connection.vendor == "sqlite" and not settings.DATA_DIR.exists():
        raise missing
    schema.require_current(connection)
    try:
        return position(Campaign.objects.get(slug=slug), from_start=from_start)
    except Campaign.DoesNotExist:
        raise missing from None
    except Refused as refusal:
        raise CommandError(refusal) from None


def _table(summary: dict[str, Any]) -> str:
    factions = summary["factions"]
    width = max(len(row["name"]) for row in factions.values())
    lines = [" " * width + "".join(f"{label:>16}" for label in SHARES.values())]
    for row in factions.values():
        cells = (f"{row[key]:.0%} ±{row['margins'][key] * 100:.0f}" for key in SHARES)
        lines.append(row["name"].ljust(width) + "".join(f"{cell:>16}" for cell in cells))
    lines.append(f"\n{summary['finished']:,} of {summary['runs']:,} campaigns finished.")
    for key, label in (("turns", "Last turn"), ("battles", "Battles")):
        lines.append("{}: {mean} on average, from {min} to {max}.".format(label, **summary[key]))
    for key in ("never", "always"):
        if summary[key]:
            names = listed(f"{factions[slug]['name']} {aim}" for slug, aim in summary[key])
            lines.append(f"{key.capitalize()} met: {names}.")
    return "\n".join(lines)
