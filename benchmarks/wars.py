"""Seven-player campaigns for the speed benchmarks, played through the site's own forms."""

from dataclasses import dataclass, replace
from itertools import cycle, product
from math import hypot, isqrt
from random import Random

from django.conf import settings
from django.db import transaction

from benchmarks import forms
from campaign import engine, journal
from campaign.data.colours import COLOURS
from campaign.data.presets import CLUB
from campaign.engine.state.board import Board
from campaign.engine.steps.start import Start
from campaign.journal import store
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member, create_campaign
from campaign.maps.drawing.layout import centre
from campaign.maps.files import default_board
from campaign.models import Campaign
from magranax.models import User
from tests.cast import client_of

SLUG = "war"
MIDDLE_TURN = 10  # of 18
TURNS_AHEAD = 3  # and the appraisal that follows them


@dataclass(frozen=True)
class Step:
    """A form as a player posted it. Every copy of the campaign takes the same ones."""

    army: int
    kind: str
    on_map: bool
    path: str
    fields: dict

    def path_in(self, slug):
        return self.path.replace(f"/{SLUG}/", f"/{slug}/")


def play_to_the_middle(**options):
    """A private campaign with a GM who does not play, and a player for every army."""
    gm = User.objects.create_user("GM")
    campaign = create_campaign("The War", CLUB, gm, slug=SLUG, secret="speed", **options)
    for faction, colour in zip(campaign.factions.all(), COLOURS, strict=False):
        member = add_member(campaign, User.objects.create_user(f"{faction.name} player"))
        enrolment.add_army(campaign, member, faction, faction.name, colour, member=member)
    journal.perform(campaign, campaign.members.get(user=gm), Start())
    _play(until_turn=MIDDLE_TURN)


def next_steps():
    """How play goes on from the middle. The campaign is left as it was."""
    with transaction.atomic():
        steps = _play(until_turn=MIDDLE_TURN + TURNS_AHEAD)
        transaction.set_rollback(True)
    return steps


def _play(until_turn):
    campaign, rng, steps = Campaign.objects.get(slug=SLUG), Random(1), []
    clients = {army.number: client_of(army.captain) for army in campaign.armies.all()}
    while campaign.turn < until_turn and not campaign.ended:
        game, before = store.load(campaign), campaign.last_entry
        # Everyone declares before anyone reports, so that battles are waiting as at a club.
        first = engine.pending(game)[0]
        row = next(row for row in campaign.waiting.all() if row.decision == first)
        _, path, fields = forms.answer(SLUG, game, row, rng)
        clients[row.army_number].post(path, fields, headers={"Host": "localhost"})
        campaign.refresh_from_db()
        assert campaign.last_entry > before, f"{path} refused {fields}"
        steps.append(Step(row.army_number, first.kind, first.on_map, path, fields))
    return steps


def larger_board(times):
    """The usual worlds, still round, with each tile that many times over."""
    worlds = []
    for world in default_board().worlds.values():
        count = times * len(world.hexes)
        middle = isqrt(count)
        x, y = centre(middle, middle)
        places = product(range(2 * middle), repeat=2)
        nearest = sorted(places, key=lambda at: hypot(centre(*at)[0] - x, centre(*at)[1] - y))
        hexes = [
            replace(hex, row=row, column=column + 1)
            for (row, column), hex in zip(sorted(nearest[:count]), cycle(world.hexes))
        ]
        worlds.append(replace(world, hexes=hexes))
    return Board(worlds, default_board().tiles)


def sign_in(slug):
    """A session for each army's player, and under None the GM's."""
    members = Campaign.objects.get(slug=slug).members.all()
    return {
        None if member.is_gm else member.army.number: (
            client_of(member).cookies[settings.SESSION_COOKIE_NAME].value
        )
        for member in members
    }
