from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from django.db import connections

from campaign import journal
from campaign.deadlines import controls
from campaign.engine import Refused
from campaign.engine.steps.start import Start
from campaign.journal import history
from campaign.nights import dates, running
from magranax.export.copying import copy_campaign
from magranax.hosting import clock
from tests.nights.club import (
    SEVEN,
    come,
    days,
    london,
    report_a_win,
    schedule,
    season_club,
    subjects,
    tables,
)
from tests.notices.moves import set_deadlines


def stands(club):
    club.campaign.refresh_from_db()
    return club.campaign.turn, club.campaign.phase


def stage(club):
    return club.campaign.attacks.get(number=1).stage


def test_a_week_runs_by_itself(season, time, mail):
    time.runs_until(london(3, 14, 18, 59))
    mail.clear()
    time.runs_until(london(3, 14, 19))
    assert subjects(mail, "ann") == ["Are you coming on Tuesday 18 March?"]
    come(season, "ann", "bob")
    come(season, "gus", coming=False)
    mail.clear()
    time.runs_until(london(3, 16, 19))
    asked_again = {m.to[0] for m in mail if "are you coming" in m.subject}
    assert asked_again == {f"{name}@club.test" for name in ("gm", "amy", "ben")}
    (reminder,) = subjects(mail, "ann")
    assert "order sheet" in reminder
    time.runs_until(london(3, 17, 18, 59))
    assert stands(season) == (0, "sheets")
    mail.clear()
    time.runs_until(london(3, 17, 19))
    assert (stands(season), tables(season)) == ((1, "turn"), [{"ann", "bob"}])
    assert subjects(mail, "ann") == ["You play bob at table 1"]
    assert subjects(mail, "amy") == []
    mail.clear()
    time.runs_until(london(3, 19, 11, 59))
    (warning,) = (m for m in mail if m.to == ["bob@club.test"])
    assert "the battle is void" in warning.body and "19 March, 12:00" in warning.body
    assert stands(season) == (1, "turn")
    time.runs_until(london(3, 19, 12))
    assert (stands(season), stage(season)) == ((2, "turn"), "void")


@pytest.mark.slow
def test_a_season_ends_two_days_after_its_last_close_with_nobody_doing_anything(season, time):
    time.runs_until(london(4, 11, 11, 59))
    assert stands(season) == (4, "sheets")
    time.runs_until(london(4, 11, 12))
    assert stands(season) == (4, "ended")
    assert history.mismatches(season.campaign) == []
    assert schedule(season).calendar.alarm is None


def test_seven_oclock_stays_seven_oclock_when_the_clocks_go_forward(season):
    plan = schedule(season)
    assert [night.starts.hour for night in plan.nights] == [19, 19, 18, 18]
    after = plan.night(3)  # The clocks change on 30 March, between the asking and the night.
    assert plan.planned_asking(after) == datetime(2031, 3, 28, 19, tzinfo=UTC)
    assert plan.planned_pairing(after) == datetime(2031, 3, 31, 18, tzinfo=UTC)
    assert plan.planned_close(after) == datetime(2031, 4, 2, 11, tzinfo=UTC)


def test_a_turn_closes_at_noon_after_the_clocks_go_back_overnight(season, time):
    saturday = dates.Plan(date(2031, 11, 1), SEVEN, 2, 7, "America/New_York")
    dates.make(season.campaign, season.gm, saturday)
    time.off_until(datetime(2031, 10, 27, tzinfo=UTC))
    time.runs_until(datetime(2031, 11, 2, 16, 59, tzinfo=UTC))
    assert stands(season) == (1, "turn")
    time.passes(minutes=1)
    assert stands(season) == (2, "turn")


def test_a_server_that_was_off_over_the_pairing_pairs_when_it_is_back(season, time):
    come(season, "ann", "bob")
    time.runs_until(london(3, 17, 12))
    time.off_until(london(3, 18, 9))
    assert tables(season) == [{"ann", "bob"}]


def test_players_who_were_never_asked_get_time_to_answer_first(season, time, mail):
    time.off_until(london(3, 18, 9))
    assert "Are you coming on Tuesday 18 March?" in subjects(mail, "ann")
    time.runs_until(london(3, 18, 17, 59))
    assert stands(season) == (0, "sheets")
    time.passes(minutes=1)
    assert schedule(season).paired


@pytest.mark.parametrize("off_from", [(3, 18, 12), (3, 19, 10)], ids=["unwarned", "warned"])
def test_a_server_that_was_off_over_the_close_gives_a_day_to_report(paired, time, mail, off_from):
    time.runs_until(london(*off_from))
    mail.clear()
    time.off_until(london(3, 20, 8))
    (warning,) = (m for m in mail if m.to == ["ann@club.test"])
    assert "21 March, 08:00" in warning.body
    report_a_win(paired, paired.campaign.attacks.get())
    time.runs_until(london(3, 21, 7, 59))
    assert stands(paired) == (1, "turn")
    time.passes(minutes=1)
    assert (stands(paired), stage(paired)) == ((2, "turn"), "resolved")


def test_with_nothing_to_report_a_late_close_happens_at_once(season, time):
    time.runs_until(london(3, 18, 12))
    time.off_until(london(3, 20, 8))
    assert stands(season) == (2, "turn")


def test_weeks_with_the_server_off_burn_no_turns(paired, time, mail):
    time.off_until(london(4, 10, 9))
    assert (stands(paired), stage(paired)) == ((1, "turn"), "declared")
    time.runs_until(london(4, 12))
    assert stands(paired) == (2, "turn")
    assert days(paired) == {1: (3, 18), 2: (4, 15), 3: (4, 22), 4: (4, 29)}
    assert "Turn 2 has moved to Tuesday 15 April" in subjects(mail, "gm")


def test_a_campaign_started_after_its_first_night_keeps_all_its_nights(db, time):
    club = season_club(time, started=False)
    time.runs_until(london(3, 20))
    club.do(Start())
    time.passes()
    assert days(club) == {1: (3, 25), 2: (4, 1), 3: (4, 8), 4: (4, 15)}


def test_open_pages_are_told_once_when_the_sheets_get_their_deadline(db, time):
    club = season_club(time)
    assert club.waiting("sheet").deadline is None
    drawn_at = schedule(club).calendar.changes
    time.passes()
    assert club.waiting("sheet").deadline == london(3, 17, 19)
    assert schedule(club).calendar.changes == drawn_at + 1
    time.runs_until(london(3, 12))
    assert schedule(club).calendar.changes == drawn_at + 1


def test_a_campaign_started_at_the_club_gives_half_an_hour_for_the_sheets(db, time):
    club = season_club(time, started=False)
    time.off_until(london(3, 18, 18, 55))
    club.do(Start())
    come(club, "ann", "bob")
    time.runs_until(london(3, 18, 19, 24))
    assert club.waiting("sheet").deadline == london(3, 18, 19, 25)
    time.passes(minutes=1)
    assert tables(club) == [{"ann", "bob"}]


def test_an_early_close_leaves_the_later_nights_alone(paired, time):
    running.close_now(paired.campaign, paired.gm, 1)
    with pytest.raises(Refused):
        running.close_now(paired.campaign, paired.gm, 1)
    time.runs_until(london(3, 24, 18))
    assert (stands(paired), days(paired)[2]) == ((2, "turn"), (3, 25))
    assert not schedule(paired).paired


def test_a_turn_held_past_the_next_night_moves_the_season_back(paired, time, mail):
    running.hold(paired.campaign, paired.gm, 1, True)
    time.runs_until(london(3, 27, 9))
    assert (stands(paired), stage(paired)) == ((1, "turn"), "declared")
    assert subjects(mail, "gm").count("Turn 1 is still held open") == 1
    running.hold(paired.campaign, paired.gm, 1, False)
    time.runs_until(london(3, 28, 8, 59))
    assert stands(paired) == (1, "turn")
    time.passes(minutes=1)
    assert days(paired) == {1: (3, 18), 2: (4, 1), 3: (4, 8), 4: (4, 15)}


def test_a_rewind_to_a_past_night_pauses_and_resuming_gives_notice(paired, time, mail):
    at_the_table = schedule(paired).campaign.last_entry
    time.runs_until(london(3, 20))
    journal.rewind(paired.campaign, paired.gm, at_the_table, "The game was played")
    time.runs_until(london(3, 22, 10))
    assert (stands(paired), stage(paired)) == ((1, "turn"), "declared")
    assert "The calendar is paused after your rewind" in subjects(mail, "gm")
    running.set_paused(paired.campaign, paired.gm, False)
    time.runs_until(london(3, 23, 9, 59))
    assert stands(paired) == (1, "turn")
    time.passes(minutes=1)
    assert (stands(paired), days(paired)[2]) == ((2, "turn"), (3, 25))


def test_a_rewind_to_before_tonights_pairing_pairs_again_after_notice(season, time):
    come(season, "ann", "bob")
    before = schedule(season).campaign.last_entry
    time.runs_until(london(3, 18, 12))
    journal.rewind(season.campaign, season.gm, before, "Again")
    time.runs_until(london(3, 18, 17, 59))
    assert (stands(season), tables(season)) == ((0, "sheets"), [])
    time.passes(minutes=1)
    assert tables(season) == [{"ann", "bob"}]


def test_a_copy_keeps_its_dates_and_answers_but_arrives_paused(paired, time):
    copy = copy_campaign(paired.campaign, paired.gm.user)
    time.runs_until(london(3, 20))
    original, paired.campaign = paired.campaign, copy
    assert (stands(paired), tables(paired)) == ((1, "turn"), [{"ann", "bob"}])
    assert schedule(paired).paired and days(paired)[4] == (4, 8)
    assert copy.members.filter(attendance__coming=True).count() == 2
    original.refresh_from_db()
    assert original.turn == 2


def test_ordinary_deadlines_leave_a_table_alone(season, time):
    set_deadlines(season, map=10, confirm=10, battle=10, unplayed="void")
    come(season, "ann", "bob")
    time.runs_until(london(3, 18, 12))
    for change in (controls.set_paused, controls.extend):
        with pytest.raises(Refused, match="calendar"):
            change(season.campaign, season.gm, True)
    time.passes(hours=1)
    time.passes(hours=1)
    assert stage(season) == "declared"
    assert season.waiting("report").deadline == london(3, 19, 12)


def test_with_no_dates_the_gm_pairs_and_closes(db, time):
    club = season_club(time, dated=False)
    come(club, "ann", "bob")
    time.runs_until(london(6, 1))
    assert stands(club) == (0, "sheets")
    running.pair_now(club.campaign, club.gm, 1)
    come(club, "gm", "amy")
    time.runs_until(london(9, 1))
    assert set().union(*tables(club)) == {"ann", "bob", "gm", "amy"}
    running.close_now(club.campaign, club.gm, 1)
    assert stands(club) == (2, "turn")


@pytest.mark.slow
def test_four_servers_close_a_turn_once(transactional_db, time):
    club = season_club(time)
    time.runs_until(london(3, 19, 11))
    time.now = london(3, 19, 12)

    def tick(_):
        clock.tick()
        connections.close_all()

    with ThreadPoolExecutor(4) as servers:
        list(servers.map(tick, range(4)))
    assert stands(club) == (2, "turn")


def test_a_paused_calendar_takes_answers_and_pairs_nobody(season, time):
    running.set_paused(season.campaign, season.gm, True)
    come(season, "ann", "bob")
    time.runs_until(london(3, 18, 12))
    assert stands(season) == (0, "sheets")
    running.set_paused(season.campaign, season.gm, False)
    time.runs_until(london(3, 18, 18))
    assert tables(season) == [{"ann", "bob"}]


@pytest.mark.parametrize(
    ("days_after", "closes"), [(0, london(3, 18, 23)), (9, london(3, 25, 17))], ids=str
)
def test_a_close_comes_after_its_evening_and_before_the_next(season, days_after, closes):
    dates.set_club(season.campaign, {"close_days": days_after})
    assert schedule(season).closes_at == closes


def test_a_chore_that_stays_due_is_a_fault_and_not_a_loop(season, time, monkeypatch, caplog):
    time.runs_until(london(3, 17, 18))
    monkeypatch.setattr(running, "pair_now", lambda *_: None)
    time.off_until(london(3, 17, 19))
    assert "still due" in caplog.text
    assert schedule(season).calendar.alarm == london(3, 17, 19, 5)
