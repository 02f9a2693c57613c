"""The public sample season: five teams, on their fifth night, with the tables paired."""

from collections.abc import Collection
from dataclasses import asdict
from random import Random
from typing import Any

from django.db import transaction

from campaign import engine, journal
from campaign.data.presets import SEASON
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.steps.start import Start
from campaign.engine.words import listed
from campaign.forecast.club import Club
from campaign.journal import store
from campaign.lobby import enrolment
from campaign.lobby.creating import create_campaign
from campaign.lobby.forms import USUAL_COLOURS
from campaign.models import Attendance, By, Campaign, News
from campaign.models.campaign import SAMPLE_SEASON_SLUG
from campaign.nights import running

SEED = "sample season 5"  # one in which every team is still in the war
TEAMS = {
    "imperial-guard": ("Cadian 88th", "Maya", "Tom", "Idris"),
    "orks": ("Da Red Krew", "Baz", "Freya", "Owen"),
    "eldar": ("Host of Ilthara", "Noor", "Callum"),
    "chaos": ("The Ashen Choir", "Priya", "Lars"),
    "space-marines": ("The Iron Wardens", "Gwen", "Marek"),
}
NIGHTS = 8
# Who stays at home on each night so far. The last is tonight, when an odd player makes a 2 v 1.
ABSENT = (
    ("Idris", "Owen"),
    ("Tom", "Baz"),
    ("Freya", "Callum"),
    ("Maya", "Lars"),
    ("Tom",),
)

WELCOME = (
    "The players and their scores are made up, and the autopilot made their decisions. Four of the "
    "eight nights have been played, and tonight’s tables are set.\n\n"
    "Play on in your own copy to report a game, close the night and hand in an order sheet."
)


@transaction.atomic
def create_sample_season() -> Campaign:
    """The same every time. Its nights have no dates, so the clock never moves it on."""
    campaign, rng = start_season(), Random(SEED)
    for turn, absent in enumerate(ABSENT, 1):
        answer_everything(campaign, rng)
        pair_all_but(campaign, turn, absent)
        if turn < len(ABSENT):
            answer_everything(campaign, rng)
            journal.perform(campaign, By.CALENDAR, CloseTurn())
    _post_news(campaign)
    return campaign


def start_season() -> Campaign:
    club = Club(sum(len(team) - 1 for team in TEAMS.values()), len(TEAMS), NIGHTS)
    settings: dict[str, Any] = asdict(club.suit(SEASON.settings)) | {"team_size": club.team_size}
    campaign = create_campaign(
        "The Thursday Club’s Season",
        SEASON,
        slug=SAMPLE_SEASON_SLUG,
        public=True,
        invite="",
        secret=SEED,
        **settings,
    )
    _enrol(campaign)
    journal.perform(campaign, By.AUTOPILOT, Start())
    return campaign


def pair_all_but(campaign: Campaign, turn: int, absent: Collection[str]) -> None:
    Attendance.objects.bulk_create(
        Attendance(member=member, turn=turn, coming=member.name not in absent)
        for member in campaign.members.all()
    )
    running.pair_now(campaign, By.CALENDAR, turn)


def _enrol(campaign: Campaign) -> None:
    for slug, (name, *players) in TEAMS.items():
        faction = campaign.factions.get(slug=slug)
        army = enrolment.add_army(campaign, By.AUTOPILOT, faction, name, USUAL_COLOURS[slug])
        note = f"{listed(players)} play {name}."
        with journal.editing(campaign, By.AUTOPILOT, note, about=[army.number]):
            for player in players:
                number = campaign.members.count() + 1
                enrolment.place(campaign.members.create(number=number, name=player), army)


def _post_news(campaign: Campaign) -> None:
    title = "This is a sample season"
    with journal.editing(campaign, By.GM, f"News: {title}") as entry:
        news = News(entry=entry, title=title, text=WELCOME)
    news.save()


def answer_everything(campaign: Campaign, rng: Random) -> None:
    """Hand in the order sheets, or play the night's games. Battles with no table wait for one."""
    while True:
        game = store.load(campaign)
        for decision in engine.pending(game):
            battle = game.attacks.get(decision.attack or 0)
            if battle is None or battle.table:
                journal.perform(campaign, By.AUTOPILOT, self_play(game, decision, rng))
                break
        else:
            return
