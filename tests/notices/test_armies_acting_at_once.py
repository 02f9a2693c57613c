"""The site when several armies owe a map decision at once."""

from datetime import timedelta

import pytest

from campaign import journal
from campaign.deadlines import controls
from campaign.engine import Refused
from campaign.engine.corrections import CorrectHex
from campaign.engine.steps.turns import Pass
from campaign.journal import history
from campaign.models import By
from campaign.notices import inbox
from tests.cast import client_of
from tests.notices.moves import HOUR, address, give_ids, pinged, set_deadlines, url
from tests.play.pages import MapPage, set_position


@pytest.fixture
def war(all_at_once, club):
    """Each of the three armies has a target, and owes its attack."""
    return club.once(give_each_a_target)


def give_each_a_target(club):
    club.play_until("attack")
    for army, hex in enumerate(["I-E3", "I-E4", "I-E5"], 1):
        if club.game.hex(hex).owner != army:
            club.do(CorrectHex(hex, army))
    if len(rows(club)) < 3:
        everyone_passes(club)
    assert rows(club).keys() == {1, 2, 3}


def rows(war):
    return {row.army_number: row for row in war.campaign.waiting.filter(kind="attack")}


def everyone_passes(war):
    for army in rows(war):
        war.do(Pass(army))


def test_one_armys_answer_leaves_the_others_forms_good(war):
    before = rows(war)
    war.do(Pass(2), waiting=before[2].number)
    assert rows(war) == {1: before[1], 3: before[3]}
    with pytest.raises(Refused):
        war.do(Pass(2), waiting=before[2].number)
    war.do(Pass(3), waiting=before[3].number)
    assert rows(war) == {1: before[1]}


def test_a_rewind_asks_everyone_again(war):
    then = war.campaign.last_entry
    war.do(Pass(3))
    journal.rewind(war.campaign, war.gm, then, "Too soon")
    assert rows(war).keys() == {1, 2, 3}
    assert not history.mismatches(war.campaign)


def test_each_player_has_their_own_move_on_the_map_and_sees_who_else_is_up(war):
    ann, bob = MapPage(war, war.ann), MapPage(war, war.bob)
    assert [int(page.form["waiting"]) for page in (ann, bob)] == [
        rows(war)[army].number for army in (2, 3)
    ]
    assert "I-E5" in ann.marks["lit"] and "I-E5" not in bob.marks["lit"]
    assert ann.words.partition("Waiting on")[2].count("to attack or pass") == 3
    bob.tap("I-E4").send()
    ann.tap("I-E3").send()
    battles = war.campaign.attacks.values_list("attacker", "hex")
    assert sorted(battles) == [(2, "I-E3"), (3, "I-E4")]


def test_the_map_shows_the_takeover_dice_of_every_army_that_is_picking(war):
    set_position(war, {1: "I-F1 I-E1 I-E2", 2: "II-A3 II-B3 II-B4", 3: "I-E4 I-E5 I-E6"})
    war.play_until("takeover")
    picking = war.campaign.waiting.filter(kind="takeover").count()
    assert picking > 1
    assert MapPage(war, war.ann).source.count('class="others-dice"') == picking


def test_the_gm_can_pass_for_each_army(war):
    desk = client_of(war.gm).get(url(war, "desk")).text
    assert all(url(war, "pass-for", rows(war)[army].number) in desk for army in (2, 3))


def test_each_army_has_its_own_deadline(war, time):
    set_deadlines(war, map=HOUR)
    controls.extend(war.campaign, war.gm, 4 * HOUR, rows(war)[2].number)
    left = {army: row.deadline - time.now for army, row in rows(war).items()}
    assert left == {1: timedelta(hours=1), 2: timedelta(hours=5), 3: timedelta(hours=1)}
    time.passes(minutes=45)
    assert {army for army, row in rows(war).items() if row.reminded} == {1, 3}
    time.passes(minutes=15)
    passed = war.campaign.entries.filter(by=By.DEADLINE).values_list("army_number", flat=True)
    assert (sorted(passed), list(rows(war))) == ([1, 3], [2])


@pytest.mark.slow
def test_deadlines_alone_get_through_an_appraisal(war, time):
    set_deadlines(war, map=HOUR)
    for _ in range(30):
        time.passes(hours=1)
        if war.game.turn == 4:
            break
    assert (war.campaign.turn, war.campaign.appraisal) == (4, 1)
    assert not history.mismatches(war.campaign)


@pytest.mark.slow
def test_each_player_is_told_of_their_own_move(war, time, mailed, chat):
    ids = give_ids(war)
    last = list(rows(war))[-1]
    everyone_passes(war)
    time.passes()
    assert [inbox.count(war.holder(army).user_id) for army in ids] == [1, 1, 1]
    # Whoever passed last is looking at the map, and needs neither a mail nor a ping.
    others = [army for army in ids if army != last]
    assert sorted(pinged(chat)) == [ids[army] for army in others]
    letters = {mail.to[0]: mail.body for mail in mailed}
    assert len(mailed) == 2
    assert all(f"?seat={army}" in letters[address(war, army)] for army in others)


def test_a_gm_who_answers_for_two_armies_has_a_notice_for_each(war):
    war.campaign.members.filter(army__number=2).update(army=None)
    owed, _ = inbox.contents(war.gm.user_id)
    assert sorted(wait.row.army_number for wait in owed) == [1, 2]
    assert inbox.count(war.gm.user_id) == 2
