"""A GM fits the objectives from the set-up page, and accepts or declines."""

import pytest
from playwright.sync_api import expect

from campaign.data.presets import SEASON
from campaign.engine import Phase
from campaign.engine.steps.start import Start
from campaign.forecast import background
from campaign.models import Condition, Forecast
from tests.browser import assert_accessible, sign_in
from tests.cast import client_of, make_club, shared_club
from tests.desk.forms import at
from tests.forecast.proposals import propose
from tests.reports.table import text_of


@pytest.fixture
def club(db):
    return shared_club(preset=SEASON, planned_people=5, planned_armies=5)


@pytest.fixture
def gm(club, monkeypatch):
    monkeypatch.setattr("campaign.forecast.background._run", lambda *_: None)
    return client_of(club.gm)


def orks_need(club):
    rows = Condition.objects.filter(objective__faction__slug="orks", objective__aim="primary")
    return rows.get().amount


def answer(client, club, row, verb="accept"):
    form = {"finished": row.updated.isoformat(), verb: "1"}
    return client.post(at(club, "fit-answer"), form, follow=True)


def test_the_set_up_page_leads_through_invite_fit_and_start(club, gm):
    words = text_of(gm.get(at(club, "setup")))
    steps = ["3 of the 5", "fit will expect 5 players and 10 nights", "Start the campaign"]
    assert sorted(steps, key=words.index) == steps
    assert "have no dates yet" in words
    assert "about 6 games" in words  # Each comes on 7.5 nights, and has a bye on about one.
    assert "Fit the objectives" not in text_of(client_of(club.ann).get(at(club, "setup")))


def test_a_fit_is_for_the_club_that_was_given_and_can_be_stopped(club, gm):
    page = gm.post(at(club, "fit"), {"people": 6, "attendance": "0.5"}, follow=True)
    club_given = {"people": 6, "armies": 6, "nights": 10, "attendance": 0.5}
    assert Forecast.objects.get().fit_for == club_given and "<progress" in page.text
    assert "already running" in gm.post(at(club, "forecast"), {"runs": 50}).text
    gm.post(at(club, "fit-stop"))
    assert not Forecast.objects.exists()


@pytest.mark.parametrize(
    ("people", "error"), [(2, "3 players have joined"), (13, "2 to 12 armies"), ("", "required")]
)
def test_a_club_that_cannot_be_is_refused(club, gm, people, error):
    page = gm.post(at(club, "fit"), {"people": people})
    assert page.status_code == 422 and error in page.text and not Forecast.objects.exists()


def test_accepting_is_one_edit_however_often_it_is_sent(club, gm):
    row, before = propose(club.campaign), club.campaign.entries.count()
    words = text_of(gm.get(at(club, "fit")))
    assert f"Before: {row.summary['objectives'][0]['old_words']} Met in 5%" in words
    assert "After: Hold 17 hexes Met in 40%" in words
    assert "<mark>17</mark>" in gm.get(at(club, "fit")).text
    assert "Chances of" not in gm.get(at(club, "forecast")).text

    first, again = answer(gm, club, row), answer(gm, club, row)

    assert orks_need(club) == 17 and club.campaign.entries.count() == before + 1
    assert "fitted to 5 players and 10 nights" in text_of(first)
    assert "nothing was changed" in again.text
    club.add_army("eldar", "red")
    assert "changed since the last fit" in text_of(gm.get(at(club, "setup")))


def test_a_fit_stays_good_while_people_take_the_places_that_it_expected(club, gm):
    row = propose(club.campaign)
    club.add_army("space-marines", "blue")
    answer(gm, club, row)
    club.add_army("chaos", "red")
    assert orks_need(club) == 17
    assert "are fitted to 5 players" in text_of(gm.get(at(club, "setup")))


def test_a_running_fit_does_not_hold_up_the_start(club, gm):
    gm.post(at(club, "fit"), {"people": 5})
    assert Forecast.objects.get().running
    gm.post(at(club, "start"))
    assert club.game.phase != Phase.SETUP
    assert "only before the start" in text_of(gm.get(at(club, "fit")))


@pytest.mark.slow
def test_a_forecast_and_a_fit_do_not_replace_each_other(transactional_db):
    campaign = make_club(preset=SEASON).campaign
    fit = propose(campaign)
    rows = [
        Forecast.objects.create(campaign=campaign, runs=1, from_start=True, turn=0, running=now)
        for now in (False, True)
    ]
    background._run(rows[1], lambda progress: {})
    assert set(Forecast.objects.all()) == {fit, rows[1]}


def test_declining_changes_nothing(club, gm):
    was, before = orks_need(club), club.campaign.entries.count()
    answer(gm, club, propose(club.campaign), "decline")
    assert (orks_need(club), club.campaign.entries.count()) == (was, before)
    assert not Forecast.objects.exists()


@pytest.mark.parametrize(
    ("meanwhile", "error"),
    [
        (lambda club: club.add_army("eldar", "red"), "have changed since this fit was made"),
        (lambda club: club.campaign.hexes.update(points=500), "have changed since this fit"),
        (lambda club: club.do(Start()), "so the objectives stay"),
        (lambda club: propose(club.campaign), "answered or replaced"),
    ],
)
def test_a_fit_is_refused_if_things_changed_meanwhile(club, gm, meanwhile, error):
    was, row = orks_need(club), propose(club.campaign)
    meanwhile(club)
    assert error in text_of(answer(gm, club, row)) and orks_need(club) == was


def test_only_a_gm_fits(club):
    ann, row = client_of(club.ann), propose(club.campaign)
    assert answer(ann, club, row).status_code == 403
    for route in ("fit", "fit-stop"):
        assert ann.post(at(club, route), {"people": 5}).status_code == 403


def test_a_real_fit_runs_with_a_progress_bar_and_is_accepted(page, live_server, monkeypatch):
    monkeypatch.setattr("campaign.forecast.fit.ROUNDS", (10, 10, 10))
    club = make_club(preset=SEASON, last_turn=4, earliest_end=4)
    before = list(Condition.objects.values_list("amount", "appraisals"))
    sign_in(page, live_server, club.gm.user)
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(live_server.url + at(club, "setup"))
    assert_accessible(page)
    page.get_by_role("button", name="Fit the objectives").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    accept = page.get_by_role("button", name="Accept these objectives").first
    expect(accept).to_be_visible(timeout=120_000)
    assert_accessible(page)
    accept.click()
    expect(page.get_by_text("are fitted to 3 players")).to_be_visible()
    assert list(Condition.objects.values_list("amount", "appraisals")) != before
