"""History that was played under earlier rules still rewinds, and plays on from there."""

from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command

from campaign import engine, journal
from campaign.engine import Phase
from campaign.journal import history
from campaign.models import Campaign
from tests.cast import Club, client_of, make_user

pytestmark = pytest.mark.slow


@pytest.fixture
def ended(db):
    make_user("heir")
    call_command("import_campaign", Path(__file__).parent / "1/export-ended.zip", gm="heir")
    campaign = Campaign.objects.get()
    gm = campaign.members.get(user__username="heir")
    return Club(campaign, gm, None, None, Random(1))


def test_someone_who_plays_alone_is_not_asked_who_plays_an_old_battle(db):
    ann = make_user("ann")
    call_command("import_campaign", Path(__file__).parent / "1/export.zip", gm="ann")
    page = client_of(ann).get("/c/the-long-war/battles/8/").text
    assert 'value="report 2"' in page
    assert "Name the players" not in page and "I played this game" not in page


def moments(club, fits):
    return [number for number, state in history.states(club.campaign) if fits(state)]


def test_a_stored_moves_step_keeps_the_moves_of_whoever_is_up(ended):
    found = moments(ended, lambda state: state["campaign"][""]["phase"] == "moves")
    assert found
    for number in found[:6]:
        then = history.state_at(ended.campaign, number)
        journal.rewind(ended.campaign, ended.gm, number, "Again")
        game = ended.game
        assert game.queue == then["campaign"][""]["queue"]
        for army in game.queue[:1]:
            assert game.armies[army].part.moves == then["player"][str(army)]["moves"]
    ended.play_until(lambda game: game.phase == Phase.TURN)
    assert history.mismatches(ended.campaign) == []


def test_a_stored_ban_stays_on_the_turn_that_was_announced(ended):
    number, *_ = moments(ended, lambda state: any(p["bans"] for p in state["player"].values()))
    journal.rewind(ended.campaign, ended.gm, number, "Again")
    loser, ban = next((p.number, ban) for p in ended.game.order for ban in p.bans)
    game = ended.play_until(lambda game: game.turn == ban.turn)
    assert ban in game.armies[loser].bans and engine.pending(game)
    assert history.mismatches(ended.campaign) == []
