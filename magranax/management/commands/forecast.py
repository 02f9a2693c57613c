import json
from argparse import ArgumentParser
from dataclasses import asdict
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from tqdm import tqdm

from campaign.data.presets import AS_WRITTEN, PRESETS, SEASON
from campaign.engine import Game, Refused
from campaign.engine.words import listed
from campaign.forecast import club as clubs
from campaign.forecast.fit import ROUNDS, fit, fitted
from campaign.forecast.fit.report import Fit
from campaign.forecast.positions import position
from campaign.forecast.runs import play_many
from campaign.forecast.seasons import Turnout
from campaign.forecast.summary import SHARES, summarise
from campaign.management.files import print_as_utf8
from campaign.maps.files import default_board
from campaign.models import Campaign
from magranax.hosting import schema

MAX_RUNS = 100_000
SEASON_FLAGS = ("people", "armies", "nights", "attendance", "fit")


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
        season = parser.add_argument_group("with --preset season")
        season.add_argument("--people", type=int, help=f"in the club ({clubs.USUAL_PEOPLE})")
        season.add_argument(
            "--armies", type=int, help="they play the first factions (one each, up to 7)"
        )
        season.add_argument("--nights", type=int, help=f"in the season ({clubs.USUAL_NIGHTS})")
        season.add_argument(
            "--attendance",
            type=float,
            help=f"the chance that a player comes on a night ({clubs.USUAL_ATTENDANCE})",
        )
        season.add_argument(
            "--fit", action="store_true", default=None, help="fit the objectives to the club first"
        )

    def handle(self, *args: Any, runs: int, seed: int, **options: Any) -> None:
        if not 1 <= runs <= MAX_RUNS:
            raise CommandError(f"--runs is from 1 to {MAX_RUNS:,}, not {runs:,}.")
        club, turnout, added = _club(options), Turnout(), {}
        if club:
            game, turnout = club.game(SEASON, default_board()), Turnout(club.attendance)
            added["club"] = asdict(club) | {"games_each": round(club.games_each, 1)}
        elif options["campaign"]:
            game = _position(options["campaign"], options["from_start"])
        else:
            game = PRESETS[options["preset"]].game(default_board())
        quiet = options["verbosity"] == 0 or None  # None draws the bar only on a terminal
        bar = partial(tqdm, unit=" campaigns", disable=quiet)
        if club and options["fit"]:
            with bar(desc="Fitting", total=sum(ROUNDS)) as fitting:
                result = fit(game, club, lambda done, total: fitting.update(), seed)
            game, added["fit"] = fitted(game, result), dict(result)
        played = bar(play_many(game, runs, seed, turnout=turnout), total=runs)
        summary = summarise(game, list(played), seed) | added
        print_as_utf8()
        self.stdout.write(json.dumps(summary, indent=1) if options["json"] else _table(summary))


def _club(options: dict[str, Any]) -> clubs.Club | None:
    given = {flag: options[flag] for flag in SEASON_FLAGS if options[flag] is not None}
    if options["preset"] != SEASON.slug:
        if given:
            flags = listed(f"--{flag}" for flag in given)
            raise CommandError(f"{flags} can be used only with --preset season.")
        return None
    people = given.get("people", clubs.USUAL_PEOPLE)
    try:
        return clubs.Club(
            people,
            given.get("armies", clubs.usual_armies(people)),
            given.get("nights", clubs.USUAL_NIGHTS),
            given.get("attendance", clubs.USUAL_ATTENDANCE),
        )
    except clubs.NoSuchClub as refusal:
        raise CommandError(f"--{refusal.field}: {refusal}") from None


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


def _fit_lines(result: Fit) -> list[str]:
    lines = ["The fit, with how often each objective is met before and after it:"]
    for each in result["objectives"]:
        lines.append(f"{each['name']}, {each['aim']}: {each['before']:.0%} → {each['after']:.0%}")
        lines.append(f"    {each['new_words']}.{'' if each['changed'] else ' (Unchanged.)'}")
    return [*lines, *result["misses"], "", "The fitted objectives, played on other seeds:"]


def _table(summary: dict[str, Any]) -> str:
    factions = summary["factions"]
    width = max(len(row["name"]) for row in factions.values())
    lines = _fit_lines(summary["fit"]) if "fit" in summary else []
    lines += [" " * width + "".join(f"{label:>16}" for label in SHARES.values())]
    for row in factions.values():
        cells = (f"{row[key]:.0%} ±{row['margins'][key] * 100:.0f}" for key in SHARES)
        lines.append(row["name"].ljust(width) + "".join(f"{cell:>16}" for cell in cells))
    lines.append(f"\n{summary['finished']:,} of {summary['runs']:,} campaigns finished.")
    for key, label in (("turns", "Last turn"), ("battles", "Battles")):
        lines.append("{}: {mean} on average, from {min} to {max}.".format(label, **summary[key]))
    if club := summary.get("club"):
        lines.append(
            "{people} people in {armies} armies, each at {attendance:.0%} of the nights, "
            "can expect {games_each} games each.".format(**club)
        )
    for key in ("never", "always"):
        if summary[key]:
            names = listed(f"{factions[slug]['name']} {aim}" for slug, aim in summary[key])
            lines.append(f"{key.capitalize()} met: {names}.")
    return "\n".join(lines)
