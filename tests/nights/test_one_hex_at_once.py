"""Two people have the same hex picked on their maps, and send it at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from campaign.engine.battle.reports import Confirm
from campaign.engine.nights.games import RecordGame
from campaign.engine.state.result import Grade, Result
from tests.games.night import GameForm, front
from tests.play.pages import MapPage, set_position
from tests.reports.table import GUARD, ORKS, TAU

pytestmark = pytest.mark.slow
BETWEEN = "I-E4"


@pytest.fixture
def club(transactional_db):
    """The Orks and the Tau have each won a claim from the Guard, on either side of one free hex."""
    club = front()
    set_position(club, {GUARD: "I-E3 I-E5 II-A3", ORKS: "I-E2", TAU: "I-E6"})
    for army, player, opponent, hex in (ORKS, "ann", "gm", "I-E3"), (TAU, "bob", "gus", "I-E5"):
        sides = [club.person(player).number], [club.person(opponent).number]
        club.do(RecordGame(army, army, GUARD, *sides, hex, Result(Grade.MAJOR)))
        club.do(Confirm(GUARD, club.game.last_attack))
    return club


def send_together(pages, *typed):
    together = Barrier(len(pages))

    def send(page):
        together.wait()
        page.send(*typed)
        connections.close_all()

    with ThreadPoolExecutor(len(pages)) as phones:
        list(phones.map(send, pages))


def claims(club):
    events = [event for entry in club.campaign.entries.all() for event in entry.events]
    return [(event["player"], event["hexes"]) for event in events if event["kind"] == "claimed"]


def test_one_army_gets_the_hex_and_the_other_is_told_and_keeps_its_claim(club):
    pages = {ORKS: MapPage(club, club.ann).tap(BETWEEN), TAU: MapPage(club, club.bob).tap(BETWEEN)}
    send_together(list(pages.values()))
    ((quicker, hexes),) = claims(club)
    (slower,) = pages.keys() - {quicker}
    assert (hexes, club.game.hex(BETWEEN).owner) == ([BETWEEN], quicker)
    assert pages[slower].response.status_code == 422
    assert f"{BETWEEN} is " in pages[slower].words
    assert club.waiting("claim").army_number == slower


def test_team_mates_make_their_armys_claim_once(club):
    seat = {"seat": ORKS}
    pages = [MapPage(club, club.person(name), **seat).tap(BETWEEN) for name in ("ann", "amy")]
    send_together(pages)
    assert claims(club) == [(ORKS, [BETWEEN])]
    assert all(page.response.status_code in (200, 422) for page in pages)


def test_two_opponents_who_record_their_game_at_once_make_one_battle(transactional_db):
    club = front()
    ann, bob = (club.person(name).number for name in ("ann", "bob"))
    forms = [
        GameForm(club, club.ann).choose(opponent=bob, attack="ours"),
        GameForm(club, club.bob).choose(opponent=ann, attack="ours"),
    ]
    send_together(forms, 5, 5)
    assert club.game.last_attack == 1
