from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connections

from campaign import journal
from campaign.deadlines import controls
from campaign.engine.battle.reports import Dispute, Postpone
from campaign.journal import history
from campaign.models import Army, By, Deadlines
from campaign.notices import inbox
from magranax.export.copying import copy_campaign
from magranax.hosting import clock
from tests.cast import client_of, make_club
from tests.notices.moves import DAY, HOUR, address, declare, pass_turn, report, set_deadlines, url


def acts(club):
    return list(club.campaign.entries.filter(by=By.DEADLINE))


def test_with_no_deadlines_a_year_changes_nothing(war, time):
    time.passes(days=365)
    time.passes(days=365)
    assert acts(war) == []


def test_an_idle_clock_reads_no_campaign(war, time, mailed, django_assert_num_queries):
    set_deadlines(war, map=DAY)
    with django_assert_num_queries(4):
        clock.tick()


def test_a_player_is_reminded_then_passes_and_the_next_has_their_full_time(war, time, mailed):
    set_deadlines(war, map=4 * HOUR)
    time.passes()
    mailed.clear()
    late = war.waiting("attack").army_number
    time.passes(hours=2, minutes=59)
    assert mailed == []
    time.passes(minutes=1)
    assert [(m.to, "Reminder" in m.subject) for m in mailed] == [([address(war, late)], True)]
    time.passes(minutes=59)
    assert acts(war) == []
    time.passes(minutes=1)
    (entry,) = acts(war)
    assert (entry.army_number, entry.events[0]["kind"]) == (late, "passed")
    assert war.waiting("attack").deadline == time.now + timedelta(hours=4)
    assert mailed[1].to == [address(war, late)] and "You missed" in mailed[1].subject


def test_after_a_day_switched_off_the_reminder_comes_first_and_it_acts_once(war, time):
    set_deadlines(war, map=HOUR)
    time.passes(days=1)
    time.passes(minutes=14)
    assert acts(war) == []
    time.passes(days=1)
    time.passes(seconds=5)
    assert len(acts(war)) == 1
    assert war.waiting("attack").deadline == time.now + timedelta(hours=1, seconds=-5)


def test_four_servers_at_once_act_once_and_mail_once(transactional_db, time, settings, mailoutbox):
    war = make_club()
    war.play_until("attack")
    set_deadlines(war, map=HOUR)
    time.passes(minutes=45)
    settings.MAIL_CONFIGURED = True
    type(war.gm.user).objects.update(email="someone@club.test")
    time.now += timedelta(minutes=15)

    def server(_):
        time.passes()
        connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(server, range(4)))
    assert len(acts(war)) == 1
    assert sorted("Your move" in mail.subject for mail in mailoutbox) == [False, True]


def test_deadlines_alone_get_through_an_appraisal_and_start_no_battle(war, time):
    set_deadlines(war, map=HOUR)
    for _ in range(80):
        time.passes(hours=1)
        if war.game.turn == 4:
            break
    assert (war.campaign.turn, war.campaign.appraisal) == (4, 1)
    assert not war.campaign.attacks.exists()
    assert not history.mismatches(war.campaign)


def test_an_unanswered_report_stands_and_the_battles_history_says_why(war, time):
    set_deadlines(war, confirm=DAY)
    report(war, battle := declare(war))
    time.passes(hours=18)
    time.passes(hours=6)
    assert war.game.board.hexes[battle.hex].owner == battle.attacker
    assert "By the deadline" in client_of(war.ann).get(battle.get_absolute_url()).text


def test_a_dispute_waits_for_the_gm_however_long(war, time):
    set_deadlines(war, confirm=DAY, battle=DAY)
    report(war, battle := declare(war))
    war.do(Dispute(battle.defender, battle.number))
    time.passes(days=9)
    time.passes(days=9)
    assert acts(war) == []


def test_an_unplayed_battle_is_void_if_the_gm_chose_that(war, time):
    set_deadlines(war, battle=8 * DAY, unplayed="void")
    battle = declare(war)
    time.passes(days=7)
    time.passes(days=1)
    battle.refresh_from_db()
    assert (battle.stage, len(acts(war))) == ("void", 1)


def test_an_unplayed_battle_goes_to_the_gm_once_and_can_be_extended(war, time, mailed):
    set_deadlines(war, battle=8 * DAY)
    battle = declare(war)
    war.campaign.members.filter(army__number=1).update(army=None)
    for days in (7, 1, 30):
        time.passes(days=days)
    assert len(acts(war)) == 1
    assert sum("overdue" in m.subject and m.to == ["gm@club.test"] for m in mailed) == 1
    assert battle in [wait.battle for wait in inbox.contents(war.gm.user_id)[0]]
    assert "Overdue" in client_of(war.gm).get(url(war, "desk")).text
    controls.extend(war.campaign, war.gm, DAY, war.waiting("report").number)
    sides = war.campaign.waiting.filter(kind="report").values_list("deadline", "overdue")
    assert list(sides) == [(time.now + timedelta(days=1), False)] * 2


def test_a_postponed_battles_time_starts_with_the_next_turn(war, time):
    set_deadlines(war, battle=DAY, unplayed="void")
    war.do(Postpone(declare(war).number))
    time.passes(days=5)
    time.passes(days=5)
    assert war.waiting("report").deadline is None
    while war.game.turn == 1:
        pass_turn(war)
    assert war.waiting("report").deadline == time.now + timedelta(days=1)


def test_a_pause_keeps_the_time_left_and_a_new_wait_keeps_all_of_its_own(war, time):
    set_deadlines(war, map=10 * HOUR, battle=10 * HOUR)
    declare(war)
    time.passes(hours=4)
    gm = client_of(war.gm)
    gm.post(url(war, "deadlines-pause"), {"to": "pause"})
    pass_turn(war)
    time.passes(days=20)
    time.passes(days=20)
    assert "Paused with 6\xa0hours left" in gm.get(url(war, "deadlines")).text
    gm.post(url(war, "deadlines-extend"), {"by": "1", "by_unit": "hour"})
    gm.post(url(war, "deadlines-pause"), {"to": "resume"})
    assert war.waiting("report").deadline == time.now + timedelta(hours=7)
    assert war.waiting("attack").deadline == time.now + timedelta(hours=11)


def test_changing_one_time_restarts_only_its_own_waits(war, time):
    set_deadlines(war, map=3 * DAY, battle=9 * DAY)
    declare(war)
    time.passes(days=2)
    set_deadlines(war, map=DAY, battle=9 * DAY)
    assert war.waiting("attack").deadline == time.now + timedelta(days=1)
    assert war.waiting("report").deadline == time.now + timedelta(days=7)
    set_deadlines(war)
    assert not war.campaign.waiting.exclude(deadline=None, alarm=None).exists()


def test_a_rewind_past_a_deadline_gives_the_full_time_again(war, time):
    set_deadlines(war, map=HOUR)
    before, army = war.campaign.last_entry, war.waiting("attack").army_number
    time.passes(hours=1)
    time.passes(hours=1)
    journal.rewind(war.campaign, war.gm, before, "Ann was ill.")
    row = war.waiting("attack")
    assert (row.army_number, row.deadline) == (army, time.now + timedelta(hours=1))


def test_a_copy_has_the_same_times_but_is_paused(war, time):
    set_deadlines(war, map=HOUR)
    copy = copy_campaign(war.campaign, war.gm.user)
    assert (Deadlines.of(copy).map_minutes, Deadlines.of(copy).paused) == (HOUR, True)
    assert copy.waiting.get().deadline is None


def test_a_day_is_24_hours_across_a_change_of_clocks_in_each_viewers_zone(war, time):
    time.now = datetime(2031, 3, 29, 12, tzinfo=UTC)  # Europe's clocks go forward that night.
    set_deadlines(war, battle=DAY)
    battle = declare(war)
    for member, zone, shown in [
        (war.ann, "Europe/London", "Sun 30 Mar, 13:00 BST"),
        (war.bob, "America/New_York", "Sun 30 Mar, 08:00 EDT"),
    ]:
        member.user.time_zone = zone
        member.user.save()
        assert shown in client_of(member).get(battle.get_absolute_url()).text


@pytest.mark.parametrize(
    ("amount", "error"),
    [("0", "more than zero"), ("-3", "more than zero"), ("91", "at most 90 days"), ("x", "whole")],
)
def test_a_senseless_time_is_refused_and_the_rest_is_kept(club, amount, error):
    typed = {f"{name}_unit": "day" for name in controls.TIMES}
    typed |= {"map_minutes": amount, "battle_minutes": "14", "unplayed": "gm"}
    gm = client_of(club.gm)
    response = gm.post(url(club, "deadlines"), typed)
    assert response.status_code == 422 and error in response.text
    assert 'value="14"' in response.text and not Deadlines.objects.exists()
    gm.post(url(club, "deadlines"), typed | {"map_minutes": "2"})
    kept = Deadlines.objects.values_list(*controls.TIMES).get()
    assert kept == (2 * DAY, None, 14 * DAY)


def test_with_everyone_on_standing_orders_an_appraisal_runs_through(war):
    orders = {"automatic_takeovers": "on", "no_moves": "on"}
    for army, wish in enumerate([Army.Wish.LATEST, "earliest", "earliest"], 1):
        client = client_of(war.holder(army))
        client.post(url(war, "orders", army), orders | {"wished_position": wish})
    while war.game.turn < 4:
        pass_turn(war)
    assert war.campaign.appraisal == 1
    assert war.game.order[-1].number == 1


def test_going_away_passes_at_once_and_coming_back_is_a_button(war):
    army = war.waiting("attack").army_number
    client, seen = client_of(war.holder(army)), war.campaign.last_entry
    assert "I am back" in client.post(url(war, "away", army), {"to": "away"}, follow=True).text
    assert war.waiting("attack").army_number != army
    client.post(url(war, "away", army), {"to": "back", "seen": seen})
    assert not war.game.armies[army].away


def test_whoever_is_given_more_time_is_mailed_the_new_deadline(war, time, mailed):
    time.now = datetime(2031, 3, 3, 12, tzinfo=UTC)
    pass_turn(war)
    set_deadlines(war, map=DAY)
    time.passes()
    mailed.clear()
    controls.extend(war.campaign, war.gm, DAY)
    time.passes()
    (mail,) = mailed
    assert mail.to == [address(war, war.waiting("attack").army_number)]
    assert "Deadline: Wednesday 5 March, 12:00 (UTC)" in mail.body
