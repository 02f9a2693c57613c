"""The form that starts a campaign, and the games that it tells an organiser to expect."""

import re
from datetime import date, time, timedelta

import pytest
from playwright.sync_api import expect

from campaign.data.presets import CLUB
from campaign.engine.state.result import Grade, grade_of
from campaign.models import Calendar, Campaign, Night
from tests.browser import assert_accessible, sign_in
from tests.cast import client_of, make_user
from tests.reports.table import text_of

SOON = date.today() + timedelta(days=9)
ANSWERS = {
    "name": "Winter",
    "people": "8",
    "playing": "teams",
    "teams": "",
    "nights": "6",
    "first": SOON.isoformat(),
    "at": "18:30",
    "every_days": "14",
    "time_zone": "Europe/Lisbon",
    "scoring": "hundred",
    "preset": "season",
    "ruleset": "magranax",
}


@pytest.fixture
def organiser(db):
    return client_of(make_user("gm", can_start_campaigns=True, time_zone="Europe/Oslo"))


def create(organiser, **answers):
    assert organiser.post("/new/", ANSWERS | answers).status_code == 302
    return Campaign.objects.get()


def test_season_is_offered_first_in_the_organisers_own_time_zone(organiser):
    page = organiser.get("/new/").text
    presets = re.findall(r'name="preset"\s+value="([\w-]+)"\s+required\s*(checked)?', page)
    assert presets == [("season", "checked"), ("club", ""), ("short", ""), ("as-written", "")]
    assert '"Europe/Oslo" selected' in page


def test_the_answers_make_the_teams_the_calendar_and_the_last_turn(organiser):
    campaign = create(organiser)
    assert (campaign.settings.by_nights, campaign.team_size) == (True, 2)
    assert (campaign.planned_people, campaign.planned_armies) == (8, 4)
    assert (campaign.earliest_end, campaign.last_turn) == (6, 6)
    nights = [(night.turn, night.day, night.at) for night in Night.objects.all()]
    assert nights == [(n + 1, SOON + timedelta(weeks=2 * n), time(18, 30)) for n in range(6)]
    assert Calendar.of(campaign).time_zone == "Europe/Lisbon"


@pytest.mark.parametrize(
    ("scoring", "lead", "grade"),
    [
        ("hundred", 78 - 72, Grade.MINOR),
        ("hundred", 15, Grade.MINOR),
        ("hundred", 16, Grade.MAJOR),
        ("hundred", 30, Grade.MAJOR),
        ("hundred", 31, Grade.SLAUGHTER),
        ("few", 6, Grade.SLAUGHTER),
    ],
)
def test_the_way_of_scoring_sets_the_margins(organiser, scoring, lead, grade):
    assert grade_of(lead, create(organiser, scoring=scoring).settings) == grade


def test_the_form_of_release_1_makes_what_it_made(organiser):
    sent = {"name": "Winter", "preset": "club", "ruleset": "magranax", "rosters": "on"}
    assert organiser.post("/new/", sent).url == "/c/winter/setup/"
    campaign = Campaign.objects.get()
    assert campaign.settings == CLUB.settings and campaign.rosters
    assert (campaign.planned_people, Calendar.objects.count()) == (None, 0)


def test_with_no_dates_yet_the_season_still_has_its_length_and_its_zone(organiser):
    campaign = create(organiser, first="", playing="alone")
    assert (campaign.last_turn, campaign.team_size, Night.objects.count()) == (6, 1, 0)
    assert Calendar.of(campaign).time_zone == "Europe/Lisbon"


def test_a_preset_by_turns_takes_the_teams_and_the_scoring_but_no_calendar(organiser):
    campaign = create(organiser, preset="club")
    assert not campaign.settings.by_nights and not Calendar.objects.exists()
    assert campaign.last_turn == 18
    assert (campaign.team_size, campaign.major_margin) == (2, 16)


@pytest.mark.parametrize(
    ("answers", "field", "error"),
    [
        ({"people": "16", "playing": "alone"}, "playing", "16 people need teams"),
        ({"people": "3", "teams": "4"}, "teams", "too few to play 4 armies"),
        ({"people": "40", "teams": "3"}, "teams", "need at least 4 armies"),
        ({"people": "101"}, "people", "100"),
        ({"nights": "0"}, "nights", "1"),
        ({"first": "2001-01-01"}, "first", "already over"),
        ({"first": "9999-12-31"}, "first", "three years"),
        ({"at": ""}, "at", "what time"),
        ({"time_zone": "Mars/Olympus"}, "time_zone", "valid choice"),
    ],
)
def test_an_impossible_answer_is_named_and_nothing_typed_is_lost(organiser, answers, field, error):
    page = organiser.post("/new/", ANSWERS | answers)
    assert page.status_code == 422 and not Campaign.objects.exists()
    assert list(page.context["form"].errors) == [field]
    assert error in page.context["form"].errors[field][0]
    assert 'value="Winter"' in page.text


def test_without_scripts_a_button_counts_the_games_and_creates_nothing(organiser):
    page = organiser.post("/new/", ANSWERS | {"people": "9", "nights": "12", "count": "1"})
    assert "9 people in 4 teams of 2 or 3" in text_of(page)
    assert "About 9 games each in 12 nights" in text_of(page)  # three nights in four
    assert 'value="Winter"' in page.text and not Campaign.objects.exists()


def test_the_games_are_counted_as_the_organiser_types(page, live_server):
    sign_in(page, live_server, make_user("gm", can_start_campaigns=True))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/new/")
    expect(page.get_by_label("How many teams?")).to_be_hidden()
    page.get_by_label("Name of the campaign").fill("Winter")
    page.get_by_label("How many people will play?").fill("16")
    expect(page.locator("#club-in-words")).to_contain_text("16 people need teams")
    page.get_by_label("In teams").check()
    page.get_by_label("How many teams?").fill("4")
    page.get_by_label("How many nights?").fill("8")
    expect(page.locator("#club-in-words")).to_contain_text("16 people in 4 teams of 4")
    expect(page.locator("#games-season")).to_contain_text("About 6 games each")
    page.get_by_label("From 0 to 100").check()
    assert_accessible(page)
    page.get_by_role("button", name="Create it").click()
    page.wait_for_url("**/c/winter/setup/")
    assert Campaign.objects.values_list("team_size", "major_margin").get() == (4, 16)
