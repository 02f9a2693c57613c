"""The fixed cast of every database test, and ways to bring a campaign to a given moment."""

from dataclasses import dataclass
from random import Random

import pytest
from django.contrib.auth import get_user_model
from django.test import Client

from campaign import engine, journal
from campaign.data.presets import AS_WRITTEN
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.commands import ArmyCommand
from campaign.journal import store
from campaign.journal.permissions import objection
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member, create_campaign
from campaign.models import Campaign, Member
from campaign.models.people import People
from tests import processes
from tests.made_once import made_once

PASSWORD = "correct horse battery"
HOSTILE = "T'au <Ø> & @everyone"


def make_user(name, **fields):
    return get_user_model().objects.create_user(name, password=PASSWORD, **fields)


def client_of(who):
    """A client signed in as a user or member, or with None as nobody."""
    client = Client()
    if who is not None:
        client.force_login(getattr(who, "user", who), "magranax.accounts.sessions.Backend")
    return client


def sent_twice(client, url, fields):
    """Both answers to a double click, which carries one page's token each time."""
    client.cookies["csrftoken"] = token = "t" * 32
    return [client.post(url, fields | {"csrfmiddlewaretoken": token}) for _ in range(2)]


@dataclass
class Club:
    """Seat 1 is the GM's Guard, 2 is Ann's Orks, and 3 is Bob's Tau, with a hostile name."""

    campaign: Campaign
    gm: Member
    ann: Member
    bob: Member
    rng: Random

    @property
    def game(self):
        self.campaign.refresh_from_db()
        return store.load(self.campaign)

    def holder(self, army):
        """Who plays the army, or is its captain: the GM, if nobody does."""
        players = self.campaign.members.filter(army__number=army).exclude(user=None)
        return players.order_by("-is_captain", "number").first() or self.gm

    def person(self, name):
        return self.campaign.members.get(name=name)

    def add_player(self, name, army, account=True):
        """Puts a new person in the army with that number."""
        with journal.editing(self.campaign, self.gm, f"{name} joined."):
            if account:
                member = add_member(self.campaign, make_user(name))
            else:
                number = self.campaign.members.last().number + 1
                member = self.campaign.members.create(number=number, name=name)
            enrolment.place(member, self.campaign.armies.get(number=army))
        return member

    def do(self, command, **options):
        """Perform a command as whoever would give it."""
        actor = self.holder(command.army) if isinstance(command, ArmyCommand) else self.gm
        if self.campaign.team_size > 1 or self.campaign.by_nights_now:
            people = People(self.campaign)
            entitled = actor, *self.campaign.members.exclude(user=None)
            actor = next((m for m in entitled if not objection(people, m, command)), self.gm)
        return journal.perform(self.campaign, actor, command, **options)

    def add_army(self, faction, colour, member=None, name=None):
        row = self.campaign.factions.get(slug=faction)
        actor = member or self.gm
        return enrolment.add_army(
            self.campaign, actor, row, name or row.name, colour, member=member
        )

    def play_until(self, reached):
        """Self-play until `reached(game)`, or until a decision of that kind is pending."""
        while True:
            game = self.game
            decisions = engine.pending(game)
            if isinstance(reached, str):
                if any(decision.kind == reached for decision in decisions):
                    return game
            elif reached(game):
                return game
            assert decisions, "The campaign ended first."
            self.do(self_play(game, decisions[0], self.rng))

    def once(self, play):
        """For fixtures: `play(club)`, or a copy of the rows that it left in an earlier test."""

        def make():
            play(self)
            return self.rng.getstate()

        self.rng.setstate(made_once((play.__code__, self.rng.getstate()), make))
        self.campaign.refresh_from_db()
        return self

    def waiting(self, kind):
        return self.campaign.waiting.filter(kind=kind).first()


def make_club(name="The Test War", preset=AS_WRITTEN, prefix="", **fields):
    gm = make_user(f"{prefix}gm", can_start_campaigns=True)
    campaign = create_campaign(name, preset, gm, **{"secret": "test", **fields})
    ann, bob = (add_member(campaign, make_user(prefix + name)) for name in ("ann", "bob"))
    club = Club(campaign, campaign.members.get(user=gm), ann, bob, Random(1))
    club.add_army("imperial-guard", "gold", club.gm)
    club.add_army("orks", "green", ann)
    club.add_army("tau", "teal", bob, HOSTILE)
    return club


def make_teams(**fields):
    """`make_club` in teams of two. People 1 to 6 are gm, ann, bob, gus, amy and ben.

    The Guard are gm and gus, the Orks ann and amy, and the Tau bob and ben. The first is captain.
    """
    club = make_club(**{"team_size": 2, **fields})
    for army, name in enumerate(("gus", "amy", "ben"), 1):
        club.add_player(fields.get("prefix", "") + name, army)
    return club


def shared_club(make=make_club, **fields):
    """For fixtures: `make(**fields)`, or a copy of the rows that it left in an earlier test."""
    pk = made_once(repr((make.__name__, fields)), lambda: make(**fields).campaign.pk)
    campaign = Campaign.objects.get(pk=pk)
    return Club(campaign, *campaign.members.order_by("number")[:3], Random(1))


@pytest.fixture
def club(db):
    """A private campaign as written, with three players seated, not yet started."""
    return shared_club()


@pytest.fixture
def war(club):
    """The same, deployed, and waiting for the first attack."""
    return club.once(lambda club: club.play_until("attack"))


@pytest.fixture
def teams(db):
    """The campaign of `make_teams`, not yet started."""
    return shared_club(make_teams)


@pytest.fixture
def stranger(db):
    return make_user("stranger")


@pytest.fixture
def ada(db):
    return get_user_model().objects.create_user("Ada", password=processes.PASSWORD)


@pytest.fixture
def keeper(db):
    users = get_user_model().objects
    return users.create_superuser("Keeper", "keeper@example.org", processes.PASSWORD)
