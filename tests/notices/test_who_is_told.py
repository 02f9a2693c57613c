from datetime import timedelta

import pytest

from campaign import engine, journal
from campaign.deadlines import controls
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.reports import Confirm, Dispute, Postpone, Report
from campaign.engine.state.result import Grade, Result
from campaign.lobby import enrolment, membership
from campaign.lobby.creating import add_member
from tests.cast import client_of, make_user
from tests.notices.moves import (
    DAY,
    address,
    declare,
    give_ids,
    pass_turn,
    pinged,
    report,
    said,
    set_deadlines,
    url,
)


@pytest.fixture
def cat(war):
    return add_member(war.campaign, make_user("cat", email="cat@club.test"))


@pytest.mark.slow
def test_in_four_turns_nobody_is_told_of_their_own_act_and_everyone_of_anothers(
    war, time, chat, mailed
):
    ids = give_ids(war)
    while (game := war.game).turn < 5:
        owed = engine.pending(game)
        command = self_play(game, owed[0], war.rng)
        war.do(command)
        time.passes()
        called = {each.army for each in engine.pending(war.game) if each not in owed}
        called -= {command.army}
        assert set(pinged(chat)) == {ids[army] for army in called}
        assert {mail.to[0] for mail in mailed} == {address(war, army) for army in called}
        chat.posts.clear()
        mailed.clear()


def test_someone_who_accepts_a_result_and_misses_that_it_is_now_their_move_is_mailed_later(
    war, time, mailed
):
    first, battle = war.waiting("attack").army_number, declare(war)
    pass_turn(war)
    pass_turn(war)
    report(war, battle)
    journal.perform(war.campaign, war.holder(first), Confirm(battle.defender, battle.number))
    assert war.waiting("attack").army_number == first
    time.passes()
    assert mailed == []
    time.passes(minutes=15)
    assert [mail.to for mail in mailed] == [[address(war, first)]]


def test_a_gm_is_not_told_of_their_own_deadline_extension_or_rewind(war, time, chat, mailed):
    give_ids(war)
    assert war.waiting("attack").army_number == 1
    before = war.campaign.last_entry
    set_deadlines(war, map=DAY)
    time.passes()
    controls.extend(war.campaign, war.gm, DAY)
    time.passes()
    pass_turn(war)
    journal.rewind(war.campaign, war.gm, before, "A slip.")
    time.passes()
    assert (mailed, pinged(chat)) == ([], []) and said(chat).count("Waiting on") == 3


def test_whoever_arranges_a_battle_is_not_pinged(war, time, chat):
    ids, battle = give_ids(war), declare(war)
    time.passes()
    chat.posts.clear()
    form = {"at": f"{time.now + timedelta(days=60):%Y-%m-%d}T19:30"}
    client_of(war.holder(battle.defender)).post(url(war, "appointment", battle.number), form)
    time.passes()
    assert pinged(chat) == [ids[battle.attacker]]


def test_the_new_holder_of_an_army_that_is_waited_for_is_told(war, cat, time, chat, mailed):
    client_of(cat).post("/notices/preferences/", {"discord_id": "7" * 18, "mail_moves": "on"})
    pass_turn(war)
    time.passes()
    mailed.clear()
    enrolment.hand_over(war.campaign, war.gm, war.waiting("attack").army, cat)
    time.passes()
    assert [(mail.to, "Your move" in mail.subject) for mail in mailed] == [
        (["cat@club.test"], True)
    ]
    assert pinged(chat) == ["7" * 18]


def test_someone_who_takes_an_army_by_its_invite_is_told_of_its_battle(war, time, mailed):
    battle = declare(war)
    time.passes()
    mailed.clear()
    war.campaign.armies.filter(number=battle.defender).update(invite="welcome")
    client_of(make_user("cat", email="cat@club.test")).post("/join/welcome/")
    time.passes()
    assert {mail.to[0] for mail in mailed} == {"cat@club.test"}
    assert any(battle.get_absolute_url() in mail.body for mail in mailed)


def test_an_army_that_owes_nothing_changes_hands_without_mail(war, cat, time, mailed):
    enrolment.hand_over(war.campaign, war.gm, war.campaign.armies.get(number=3), cat)
    time.passes()
    assert mailed == []


def test_a_new_gm_is_told_of_a_dispute_that_waits(war, cat, time, mailed):
    report(war, battle := declare(war))
    war.do(Dispute(battle.defender, battle.number))
    time.passes()
    mailed.clear()
    membership.set_gm(war.campaign, war.gm, cat, True)
    time.passes()
    assert [(mail.to, "settle" in mail.subject) for mail in mailed] == [(["cat@club.test"], True)]


def test_a_reporter_is_told_of_a_dispute_and_its_reason(war, time, chat, mailed):
    ids = give_ids(war)
    pass_turn(war)
    report(war, battle := declare(war))
    time.passes()
    mailed.clear()
    chat.posts.clear()
    war.do(Dispute(battle.defender, battle.number), reason="It was a draw")
    time.passes()
    (mail,) = [mail for mail in mailed if mail.to == [address(war, battle.attacker)]]
    assert "disputed your report" in mail.subject and "It was a draw" in mail.body
    assert ids[battle.attacker] in pinged(chat) and ids[battle.defender] not in pinged(chat)


def test_whoever_disputed_a_report_is_told_when_it_is_changed(war, time, mailed):
    report(war, battle := declare(war))
    war.do(Dispute(battle.defender, battle.number))
    time.passes()
    mailed.clear()
    war.do(Report(battle.attacker, battle.number, Result(Grade.MINOR_DEFEAT)))
    time.passes()
    (mail,) = [mail for mail in mailed if "proposed another result" in mail.subject]
    assert mail.to == [address(war, battle.defender)]


def test_the_channel_calls_a_postponed_battle_when_its_turn_comes(war, time, chat):
    war.do(Postpone(declare(war).number))
    time.passes()
    assert "play and report" not in said(chat)
    while war.game.turn == 1:
        pass_turn(war)
    time.passes()
    assert said(chat).count("play and report") == 1
