"""Each page but the map and a battle, which have their own tests, follows the stream of news."""

import re

import pytest
from playwright.sync_api import expect

from campaign.engine.steps.start import Start
from campaign.models import Forecast
from tests.browser import sign_in
from tests.cast import make_club
from tests.desk.forms import at
from tests.reports.table import ORKS, TAU, set_battle
from tests.rosters.barracks import field, recruit

PATIENTLY = {"timeout": 30_000}


@pytest.fixture
def club(transactional_db):
    return make_club(rosters=True)


@pytest.fixture
def visit(new_context, live_server):
    errors = []

    def visit(member, path):
        page = new_context().new_page()
        page.on("pageerror", lambda error: errors.append(error))
        sign_in(page, live_server, member.user)
        with page.expect_response("**/stream/*"):
            page.goto(live_server.url + path)
        return page

    yield visit
    assert errors == []


def test_the_set_up_page_shows_a_new_army_and_leaves_for_the_map_at_the_start(visit, club):
    page = visit(club.ann, at(club, "setup"))
    with page.expect_request(lambda request: "x-news" in request.headers):
        club.add_army("eldar", "pink", name="The Late Dynasty")
    expect(page.locator("#setup")).to_contain_text("The Late Dynasty", **PATIENTLY)
    club.do(Start())
    expect(page).to_have_url(re.compile(f"{at(club, 'map')}$"), **PATIENTLY)


def test_the_list_and_the_screen_show_a_new_battle_and_a_player_sees_the_other_roster(visit, war):
    battles, screen = (visit(war.ann, at(war, route)) for route in ("battles", "screen"))
    battle = set_battle(war)
    expect(battles.locator("#battles")).to_contain_text("Battle 1", **PATIENTLY)
    expect(screen.locator("main")).to_contain_text("Battles under way", **PATIENTLY)

    field(battle, ORKS, recruit(war, ORKS))
    line = recruit(war, TAU, "The Thin Line")
    page = visit(war.ann, battle.url)
    field(battle, TAU, line)
    expect(page.locator("#rosters")).to_contain_text("The Thin Line", **PATIENTLY)


def test_a_forecast_shows_its_progress_and_its_end(visit, club):
    Forecast.objects.create(campaign=club.campaign, from_start=True, turn=0, runs=50)
    page = visit(club.gm, at(club, "forecast"))
    Forecast.objects.update(done=20)
    expect(page.locator("main")).to_contain_text("20 of 50", **PATIENTLY)
    Forecast.objects.update(running=False)
    expect(page.locator("main")).to_contain_text("stopped before it had finished", **PATIENTLY)


def test_a_page_whose_refresh_fails_says_so_and_tries_again(visit, club):
    page = visit(club.ann, at(club, "setup"))
    page.route("**/setup/", lambda route: route.abort())
    club.add_army("eldar", "pink", name="The Late Dynasty")
    expect(page.locator("#offline")).to_be_visible(**PATIENTLY)
    expect(page.locator("#failure")).to_be_hidden()
    page.unroute("**/setup/")
    expect(page.locator("#setup")).to_contain_text("The Late Dynasty", **PATIENTLY)
    expect(page.locator("#offline")).to_be_hidden()
