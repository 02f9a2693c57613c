"""The map page and a move take as many queries in a large campaign as in a small one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.wars import larger_board
from campaign import engine
from campaign.engine.steps import turns
from tests.cast import client_of, make_club

pytestmark = pytest.mark.slow


def can_attack(game):
    """With another attack to follow, so that this one does not also end the turn."""
    if engine.pending(game)[0].kind != "attack" or len(game.queue) < 2:
        return False
    return all(any(turns.targets(game, game.armies[army])) for army in game.queue[:2])


def queries(club, turn=1):
    game = club.play_until(lambda game: game.turn >= turn and can_attack(game))
    row, slug = club.waiting("attack"), club.campaign.slug
    target = next(turns.targets(game, game.armies[row.army_number])).id
    client = client_of(club.holder(row.army_number))
    page, answer = (reverse(route, args=[slug]) for route in ("map", "answer"))

    def count(status, send, *args, **options):
        with CaptureQueriesContext(connection) as made:
            assert send(*args, **options).status_code == status
        return len(made)

    tap = {"waiting": row.number, "tap": target, "seen": club.campaign.last_entry}
    counts = {
        "page": count(200, client.get, page),
        "hex": count(200, client.get, page, {"hex": target}),
        "tap": count(200, client.get, page, tap, headers={"HX-Request": "true"}),
        "move": count(302, client.post, answer, {"waiting": row.number, "picked": target}),
    }
    assert club.game.attacks[club.campaign.last_attack].hex == target
    return counts


@pytest.fixture
def usual(club):
    return queries(club)


def test_queries_do_not_grow_with_hexes(usual):
    assert queries(make_club(prefix="big ", board=larger_board(3), starting_hexes=30)) == usual


def test_queries_do_not_grow_with_players(usual):
    crowded = make_club(prefix="crowded ")
    for faction, colour in ("eldar", "white"), ("dark-eldar", "violet"), ("space-marines", "blue"):
        crowded.add_army(faction, colour)
    assert queries(crowded) == usual


def test_queries_do_not_grow_with_history(club, usual):
    later = queries(club, turn=3)
    # A hex that has seen battles reads them and their amendments, however many there were.
    assert later.pop("hex") - usual.pop("hex") in (0, 2)
    assert later == usual
