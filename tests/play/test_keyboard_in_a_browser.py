"""Every kind of map decision, made with keys alone, and checked by axe before it is sent."""

import pytest
from playwright.sync_api import expect

from campaign import engine
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.nights.pairing import Pair
from campaign.engine.owed import DECISIONS
from tests.browser import assert_accessible, sign_in
from tests.cast import make_club
from tests.play.pages import set_position
from tests.reports.table import ORKS
from tests.rosters.club_nights import arrange, first_night


@pytest.fixture
def club(transactional_db):
    return make_club()


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}.")


def answer_by_keys(page, live_server, club, kind):
    row = club.waiting(kind)
    sign_in(page, live_server, club.holder(row.army_number).user)
    page.goto(f"{live_server.url}{club.campaign.get_absolute_url()}?waiting={row.number}")
    tab_to(page, ".viewport")
    picks = 0
    while page.locator("#send:disabled").count():
        page.keyboard.press("n")
        page.keyboard.press("Enter")
        expect(page.locator(".picked")).to_have_count(picks := picks + 1)
    assert_accessible(page)
    page.keyboard.press("p")
    if kind == "position":
        tab_to(page, ".positions button")
    page.keyboard.press("Enter")
    expect(page.locator("#panel")).not_to_have_attribute("data-waiting", str(row.number))
    assert not club.campaign.waiting.filter(number=row.number).exists()


def test_the_decisions_of_a_turn_and_an_appraisal(page, live_server, club):
    club.add_army("eldar", "white")
    club.add_army("chaos", "red")
    left = {kind for kind, decision in DECISIONS.items() if decision.on_map} - {
        "bye",
        "counter-attack",
        "failstate",
        "reconsolidate",
    }
    while left:
        game = club.game
        assert game.appraisal < 2, f"Never met: {left}"
        decision = engine.pending(game)[-1]
        if decision.kind in left:
            left.remove(decision.kind)
            answer_by_keys(page, live_server, club, decision.kind)
        else:
            club.do(self_play(game, decision, club.rng))


def test_the_decisions_of_a_club_night(page, live_server, transactional_db):
    night = first_night(teams=False, counter_attack=True)
    battle = arrange(night, "bob", "ann")
    battle.report(0, 2)
    battle.press(night.ann, f"confirm {ORKS}")
    answer_by_keys(page, live_server, night, "counter-attack")
    assert night.game.hex("I-E4").owner == ORKS
    night.do(Pair([night.gm.number]))
    answer_by_keys(page, live_server, night, "bye")


def test_a_failstate_battle(page, live_server, war):
    war.play_until("takeover")
    master = war.campaign.hexes.get(tile="master").code
    set_position(war, {1: f"{master} II-A3", 2: "I-E1", 3: "III-A3"})
    war.campaign.hexes.filter(code=master).update(held=4)
    war.play_until("failstate")
    answer_by_keys(page, live_server, war, "failstate")
    assert war.campaign.attacks.last().hex == master


def test_starting_again_after_being_wiped_out(page, live_server, war):
    set_position(war, {1: "II-A3", 2: "III-A3"})
    war.play_until("reconsolidate")
    answer_by_keys(page, live_server, war, "reconsolidate")
    assert len(war.game.hexes_of(3)) == 1
