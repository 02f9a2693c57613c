"""The GM's calendar page."""

from datetime import date

import pytest

from campaign.engine.steps.turns import Pass
from campaign.models import Attendance
from campaign.nights import dates, running
from tests.cast import client_of
from tests.nights.club import SEVEN, come, days, london, schedule, subjects, tables
from tests.notices.moves import set_deadlines, url

PLAN = {"day": "2031-03-18", "at": "19:00", "every_days": 14, "nights": 3, "time_zone": "UTC"}
CLUB = {"time_zone": "Europe/London", "ask_days": 4, "pair_hours": 24, "close_days": 1}


def post(club, name, *args, **fields):
    return client_of(club.gm).post(url(club, name, *args), fields, follow=True)


def last_turn(club):
    return schedule(club).campaign.last_turn


def test_the_last_night_is_the_last_turn(season):
    post(season, "calendar-make", **PLAN)
    assert (days(season), last_turn(season)) == ({1: (3, 18), 2: (4, 1), 3: (4, 15)}, 3)


def test_skipping_keeps_the_number_of_nights_however_often_it_is_sent(season):
    for _ in range(2):
        post(season, "calendar-drop", skip="2031-03-25")
    assert days(season) == {1: (3, 18), 2: (4, 1), 3: (4, 8), 4: (4, 15)}


def test_removing_and_adding_change_the_last_turn(season):
    post(season, "calendar-drop", remove="2031-03-25")
    assert (days(season), last_turn(season)) == ({1: (3, 18), 2: (4, 1), 3: (4, 8)}, 3)
    post(season, "calendar-add", day="2031-04-05", at="14:00")
    assert days(season) == {1: (3, 18), 2: (4, 1), 3: (4, 5), 4: (4, 8)}
    assert [night.at.hour for night in schedule(season).nights] == [19, 19, 14, 19]
    assert last_turn(season) == 4


@pytest.mark.parametrize(
    ("day", "error"),
    [
        ("2031-03-18", "The night of turn 1 is on Tuesday 18 March. Pick a day after that."),
        ("2031-04-02", "The night of turn 3 is on Tuesday 1 April. Pick a day before that."),
        ("2031-03-09", "That evening is already over."),
        ("0001-01-01", "That evening is already over."),
        ("9999-12-31", "within the next three years"),
    ],
)
def test_a_bad_date_is_refused_and_kept_in_the_form(season, day, error):
    response = post(season, "calendar-night", 2, day=day, at="19:00")
    assert response.status_code == 422 and error in response.text and day in response.text
    assert days(season)[2] == (3, 25)


def test_moving_a_night_asks_everyone_again_in_one_mail(season, time, mail):
    time.runs_until(london(3, 15))
    come(season, "ann")
    mail.clear()
    post(season, "calendar-night", 1, day="2031-03-19", at="18:30")
    time.runs_until(london(3, 15, 1))
    assert not Attendance.objects.exists()
    assert subjects(mail, "ann") == ["The club night has moved to Wednesday 19 March at 18:30"]


def test_a_paired_night_keeps_its_tables_when_it_is_skipped(paired, time):
    post(paired, "calendar-drop", skip="2031-03-18")
    time.runs_until(london(3, 26, 11))
    assert tables(paired) == [{"ann", "bob"}]
    assert Attendance.objects.count() == 2


def test_the_number_of_tables_and_the_times_are_followed(season, time):
    times = CLUB | {"pair_hours": 0, "close_days": 2, "close_at": "20:00"}
    post(season, "calendar-club", tables=1, **times)
    come(season, "gm", "ann", "bob", "amy")
    time.runs_until(london(3, 18, 18, 59))
    assert tables(season) == []
    time.passes(minutes=1)
    assert len(tables(season)) == 1
    assert schedule(season).closes_at == london(3, 20, 20)


def test_pairing_cannot_be_set_before_the_asking(season):
    response = post(season, "calendar-club", **CLUB | {"pair_hours": 96, "close_at": "12:00"})
    assert response.status_code == 422 and "Enter less than 96" in response.text


def test_a_campaign_under_way_switches_to_nights_and_back(war, time):
    time.now = london(3, 10)
    set_deadlines(war, map=60, battle=60)
    assert "This takes effect when turn 1 ends" in post(war, "calendar-pace", pace="nights").text
    dates.make(war.campaign, war.gm, dates.Plan(date(2031, 3, 18), SEVEN, 3))
    while row := war.waiting("attack"):
        war.do(Pass(row.army_number))
    assert (days(war), last_turn(war)) == ({2: (3, 18), 3: (3, 25), 4: (4, 1)}, 4)
    come(war, "ann", "bob")
    time.runs_until(london(3, 18))
    assert tables(war) == [{"ann", "bob"}]
    post(war, "calendar-pace", pace="turns")
    time.runs_until(london(3, 19, 12))
    assert schedule(war).present is None
    assert war.waiting("attack").deadline == london(3, 19, 13)


def test_every_state_of_the_page_can_be_read(paired, time):
    page = url(paired, "calendar")
    assert "2 coming, 0 not coming, 4 yet to say" in client_of(paired.gm).get(page).text
    running.set_paused(paired.campaign, paired.gm, True)
    assert "Resume the calendar" in client_of(paired.gm).get(page).text
    assert "is paused" in client_of(paired.gm).get(url(paired, "desk")).text
