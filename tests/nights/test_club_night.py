"""The club night page by nights: what it shows, and the steps that people take on it."""

import pytest

from campaign.engine import Phase
from campaign.engine.battle.reports import Dispute
from campaign.engine.sheets.step import CloseSheets
from campaign.engine.state.attack import Stage
from campaign.engine.steps.start import Start
from campaign.models import Attendance, Campaign
from campaign.nights import running
from tests.cast import client_of
from tests.nights.club import come, london, report_a_win, schedule, season_club, tables
from tests.notices.moves import url
from tests.reports.table import text_of


def read(club, who, route="club-night", query=""):
    return text_of(client_of(who).get(url(club, route) + query))


def step(club, do, who=None, **fields):
    club.campaign.refresh_from_db()
    form = {"do": do, "turn": 1, "seen": club.campaign.last_entry} | fields
    return client_of(who or club.gm).post(url(club, "club-night-step"), form, follow=True)


def numbers(club, *names):
    return [club.person(name).number for name in names]


def battle_of(club, name):
    (number,) = numbers(club, name)
    battles = club.campaign.attacks.filter(stage=Stage.DECLARED)
    return next(each for each in battles if number in each.attackers + each.defenders)


def say_missing(club, who, name):
    form = {"turn": 1, "person": club.person(name).number}
    return text_of(client_of(club.person(who)).post(url(club, "say-missing"), form, follow=True))


def fingerprint(club):
    return client_of(club.gm).get(url(club, "close-turn")).context["closing"].fingerprint


@pytest.fixture
def one_table(season):
    come(season, "ann", "bob")
    running.pair_now(season.campaign, season.gm, 1)
    return season


@pytest.fixture
def two_tables(one_table):
    step(one_table, "tick", coming=numbers(one_table, "gus", "amy"))
    return one_table


def test_members_see_who_is_coming_and_where_but_visitors_only_how_many(season):
    come(season, "ann")
    come(season, "gus", coming=False)
    calendar = schedule(season).calendar
    calendar.place = "The Old Forge"
    calendar.save()
    Campaign.objects.update(public=True)
    page = read(season, season.bob)
    for words in ("Tuesday 18 March at 19:00", "Old Forge", "Coming (1) ann", "Not coming (1) gus"):
        assert words in page
    assert "Pair now" not in page
    page = read(season, None)
    assert "1 coming, 1 not coming, 4 yet to say" in page
    assert "Old Forge" not in page
    assert "gus" not in page


def test_the_page_and_the_screen_show_the_tables_the_bye_and_then_the_result(one_table):
    come(one_table, "gus")
    battle = battle_of(one_table, "ann")
    for route in ("club-night", "screen"):
        page = read(one_table, one_table.ann, route)
        assert all(words in page for words in ("ann", "bob", battle.hex, "gus has a bye"))
    report_a_win(one_table, battle)
    for route in ("club-night", "screen"):
        assert "Minor victory for" in read(one_table, one_table.ann, route)


def test_neither_team_mate_is_called_the_attacker(season):
    come(season, "ann", "amy")
    running.pair_now(season.campaign, season.gm, 1)
    page = read(season, season.ann)
    assert "Table 1" in page
    assert "attacking" not in page


def test_a_gm_runs_a_night_with_no_dates_for_a_player_with_no_account(db, time):
    club = season_club(time, dated=False)
    club.add_player("Joe", 1, account=False)
    assert "Not yet marked: Joe" in read(club, club.gm, "desk")
    step(club, "tick", coming=numbers(club, "Joe", "ann"))
    step(club, "pair")
    assert tables(club) == [{"Joe", "ann"}]
    battle = battle_of(club, "Joe")
    waiting = club.campaign.waiting.filter(attack=battle.number).last().number
    form = {"battle": battle.number, "waiting": waiting, f"battle-{battle.number}-grade": "draw"}
    client_of(club.gm).post(url(club, "club-night"), form)
    step(club, "close", told=fingerprint(club))
    assert schedule(club).turn == 2
    assert "A draw" in read(club, club.ann, query="?turn=1")
    assert client_of(club.ann).get(url(club, "club-night") + "?turn=3").status_code == 404


def test_late_arrivals_who_are_ticked_together_play_each_other(two_tables):
    assert tables(two_tables) == [{"ann", "bob"}, {"gus", "amy"}]


def test_saving_the_ticks_keeps_an_answer_that_came_meanwhile(season):
    come(season, "ann")
    step(season, "tick", coming=numbers(season, "bob"))
    assert set(Attendance.objects.values_list("member__name", "coming")) == {
        ("ann", True),
        ("bob", True),
    }


def test_a_swap_from_a_stale_page_does_not_swap_back(two_tables):
    one, other = (
        f"{two_tables.person(name).number}-{battle_of(two_tables, name).number}"
        for name in ("bob", "gus")
    )
    step(two_tables, "swap", one=one, other=other)
    assert "nobody was swapped" in text_of(step(two_tables, "swap", one=one, other=other))
    assert sorted(map(sorted, tables(two_tables))) == [["amy", "bob"], ["ann", "gus"]]


def test_a_gms_no_show_gives_the_opponent_to_the_player_with_the_bye(one_table):
    come(one_table, "gus")
    step(one_table, "no-show", person=one_table.bob.number)
    assert tables(one_table) == [{"ann", "gus"}]


def test_only_someone_at_the_table_says_that_a_player_has_not_come(one_table, time):
    come(one_table, "gus")
    assert "The night has not begun" in say_missing(one_table, "ann", "bob")
    time.now = london(3, 18, 19, 20)
    assert "You have no game to play with bob" in say_missing(one_table, "gus", "bob")
    assert tables(one_table) == [{"ann", "bob"}]
    say_missing(one_table, "ann", "bob")
    assert tables(one_table) == [{"ann", "gus"}]
    assert "ann said that bob had not come" in read(one_table, one_table.bob, "log")
    assert "I have just arrived" in read(one_table, one_table.bob)


def test_closing_says_what_it_will_do_and_refuses_once_that_has_changed(two_tables):
    club = two_tables
    unplayed, played = battle_of(club, "ann"), battle_of(club, "gus")
    assert "Will be void (2)" in read(club, club.gm, "close-turn")
    told = fingerprint(club)
    report_a_win(club, played)
    page = text_of(step(club, "close", told=told, closing="yes"))
    assert all(words in page for words in ("was not closed", "void (1)", "stand as reported (1)"))
    club.do(Dispute(played.defender, played.number), reason="Not so")
    page = text_of(step(club, "carry-over", battle=unplayed.number, closing="yes"))
    assert all(words in page for words in ("Disputed (1)", "Carried over (1)", "Turn 2 opens"))
    step(club, "close", told=fingerprint(club))
    assert set(club.game.attacks) == {unplayed.number, played.number}
    assert "Still open from earlier" in read(club, club.ann)
    assert "That club night is over" in text_of(step(club, "close", told=fingerprint(club)))
    assert schedule(club).turn == 2


def test_a_turn_is_held_open_and_handed_back(one_table):
    step(one_table, "hold")
    assert schedule(one_table).closes_at is None
    step(one_table, "release")
    assert schedule(one_table).closes_at == london(3, 19, 12)


def test_only_a_gm_takes_a_step_and_a_broken_form_is_refused(one_table):
    assert step(one_table, "hold", one_table.ann).status_code == 403
    assert step(one_table, "dance").status_code == 400
    assert step(one_table, "swap", one="x", other="y").status_code == 400
    assert "Pick two different players" in text_of(step(one_table, "swap"))


def test_only_unplayed_battles_have_a_briefing_to_print(two_tables):
    report_a_win(two_tables, battle_of(two_tables, "gus"))
    page = client_of(two_tables.ann).get(url(two_tables, "club-night") + "?briefings")
    assert page.text.count("page-break") == 1


def test_the_plan_opens_before_the_start_and_keeps_the_last_night_after_the_end(db, time):
    club = season_club(time, started=False)
    assert "paired once the campaign has started" in read(club, club.gm)
    assert "Start the campaign first" in text_of(step(club, "pair"))
    club.do(Start())
    for turn in range(1, 5):
        step(club, "pair", turn=turn)
        step(club, "close", turn=turn, told=fingerprint(club))
    club.do(CloseSheets())
    assert club.game.phase == Phase.ENDED
    page = read(club, club.gm)
    assert "Turn 4 of 4" in page
    assert "This turn has closed" in page
    assert "This week" not in read(club, club.gm, "desk")
    assert client_of(club.gm).get(url(club, "close-turn")).url == url(club, "club-night")


def test_after_the_last_night_the_pages_lead_the_gm_to_the_ending(paired):
    paired.campaign.change_settings(last_turn=1, earliest_end=1)
    running.close_now(paired.campaign, paired.gm, 1)
    gm = client_of(paired.gm)
    assert "It was the last. The campaign ends once" in text_of(gm.get(url(paired, "club-night")))
    assert "so the campaign then ends" in text_of(gm.get(url(paired, "close-sheets")))
    sent = gm.post(
        url(paired, "close-sheets"), {"appraisal": 1, "seen": paired.campaign.last_entry}
    )
    assert sent.url == url(paired, "closing")
    assert "The campaign has ended" in text_of(gm.get(url(paired, "club-night")))
