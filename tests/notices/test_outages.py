"""What is said, and to whom, once the chat service or the mail server is back."""

from datetime import timedelta

import pytest
from django.core.mail.backends import locmem

from campaign import journal
from campaign.deadlines import controls
from campaign.engine.battle.loans import DeclineLoan, OfferLoan
from campaign.engine.battle.reports import Confirm, Dispute
from campaign.engine.state.factions import Role
from campaign.lobby import enrolment, membership
from tests.cast import client_of
from tests.notices.moves import (
    DAY,
    HOUR,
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


class Outage:
    """Both services are down inside it. They are tried as it ends, and again an hour later."""

    def __init__(self, time, chat):
        self.time, self.chat, self.patch = time, chat, pytest.MonkeyPatch()

    def __enter__(self):
        def refuse(*_):
            raise ConnectionRefusedError

        self.chat.answers = [(502, {})] * 999
        self.patch.setattr(locmem.EmailBackend, "send_messages", refuse)

    def __exit__(self, *_):
        self.time.passes()
        self.patch.undo()
        self.chat.answers.clear()
        self.chat.posts.clear()
        self.time.passes(hours=1)
        self.time.passes(seconds=5)


@pytest.fixture
def outage(time, chat, mailed):
    return Outage(time, chat)


@pytest.fixture
def ids(war):
    return give_ids(war)


def up(war):
    return war.waiting("attack").army_number


def arrange(war, battle, army, time, **typed):
    form = {"at": f"{time.now + timedelta(days=60):%Y-%m-%d}T19:30"} | typed
    client_of(war.holder(army)).post(url(war, "appointment", battle.number), form)


@pytest.mark.parametrize("days", [0, 3, 40])
def test_only_whoever_is_still_waited_for_is_told(war, ids, time, chat, mailed, outage, days):
    with outage:
        pass_turn(war)
        time.passes()
        pass_turn(war)
        time.passes()
        time.passes(days=days)
        time.passes(hours=1)
    assert pinged(chat) == [ids[up(war)]]
    assert (said(chat).count("passed"), said(chat).count("Waiting on")) == (2, 1)
    assert [mail.to for mail in mailed] == [[address(war, up(war))]]


def test_a_deadline_that_was_since_paused_is_not_given(war, time, chat, mailed, outage):
    with outage:
        pass_turn(war)
        set_deadlines(war, map=DAY)
        time.passes()
        time.passes(hours=18)
        controls.set_paused(war.campaign, war.gm, True)
    (mail,) = mailed
    assert "Your move" in mail.subject and "eadline" not in mail.body
    assert said(chat).count("Waiting on") == 1 and "<t:" not in said(chat)


def test_a_deadline_that_moved_twice_is_given_once_as_it_stands(war, time, chat, mailed, outage):
    with outage:
        pass_turn(war)
        set_deadlines(war, map=DAY)
        for _ in range(2):
            time.passes()
            controls.extend(war.campaign, war.gm, DAY)
    deadline, (mail,) = war.waiting("attack").deadline, mailed
    assert f"Deadline: {deadline:%A} {deadline.day} {deadline:%B, %H:%M}" in mail.body
    assert said(chat).count("<t:") == said(chat).count(f"<t:{int(deadline.timestamp())}:f>") == 1


def test_a_loan_that_was_since_declined_is_not_offered(war, ids, time, chat, mailed, outage):
    bastion = next(hex for hex in war.game.board.hexes.values() if hex.tile.slug == "bastion")
    war.campaign.hexes.filter(code=bastion.id).update(owner=2)
    with outage:
        war.do(OfferLoan(2, 3, bastion.world, Role.ELITES))
        time.passes()
        war.do(DeclineLoan(3, 1))
    assert (mailed, pinged(chat)) == ([], []) and "turned down" in said(chat)


def test_a_dispute_that_was_since_taken_back_is_not_told(war, time, chat, mailed, outage):
    with outage:
        report(war, battle := declare(war))
        war.do(Dispute(battle.defender, battle.number))
        time.passes()
        war.do(Confirm(battle.defender, battle.number))
    assert [mail.subject for mail in mailed if "dispute" in mail.subject] == []
    assert "settle a dispute" not in said(chat) and "disputed the report" in said(chat)


def test_only_the_latest_date_of_a_battle_is_told(war, time, chat, mailed, outage):
    battle = declare(war)
    with outage:
        arrange(war, battle, battle.attacker, time, place="The hall")
        time.passes()
        arrange(war, battle, battle.defender, time, place="The shop")
    (mail,) = [mail for mail in mailed if "arranged" in mail.subject]
    assert mail.to == [address(war, battle.attacker)] and "The shop" in mail.body
    assert said(chat).count("arranged") == 1


@pytest.mark.slow
def test_someone_who_was_since_removed_gets_no_mail(war, time, mailed, outage):
    pass_turn(war)
    battle = declare(war)
    side = next(army for army in (battle.attacker, battle.defender) if army != 1)
    theirs = address(war, side)
    with outage:
        arrange(war, battle, 1, time, place="My home")
        time.passes()
        membership.remove_member(war.campaign, war.gm, war.holder(side))
    assert mailed and [theirs] not in [mail.to for mail in mailed]


@pytest.mark.slow
def test_what_was_since_rewound_is_not_told(war, time, chat, mailed, outage):
    pass_turn(war)
    set_deadlines(war, map=2 * HOUR)
    time.passes(minutes=90)
    before = war.campaign.last_entry
    mailed.clear()
    with outage:
        time.passes(minutes=30)
        journal.rewind(war.campaign, war.gm, before, "Ann was ill.")
    assert "Ann was ill" in said(chat) and "passed" not in said(chat)
    assert [mail.to for mail in mailed] == [[address(war, up(war))]]


def test_news_that_was_since_removed_is_not_posted(war, time, chat, outage):
    gm = client_of(war.gm)
    with outage:
        gm.post(url(war, "news"), {"title": "Wrong night"})
        time.passes()
        gm.post(url(war, "news-remove", war.campaign.entries.last().number))
    assert "removed" in said(chat) and "Wrong night" not in said(chat)


def test_mail_follows_an_army_that_changed_hands(war, time, mailed, outage):
    with outage:
        pass_turn(war)
        time.passes()
        enrolment.hand_over(war.campaign, war.gm, war.campaign.armies.get(number=up(war)), None)
    assert mailed == []


@pytest.mark.slow
def test_after_a_long_outage_the_channel_gets_the_latest_forty_entries(war, time, chat, outage):
    with outage:
        for number in range(1, 61):
            with journal.editing(war.campaign, war.gm, f"Note {number}."):
                pass
            if number % 15 == 0:
                time.passes(hours=1)
    first, *notes = said(chat).splitlines()
    assert url(war, "chronicle") in first
    assert [note.split(".")[0] for note in notes] == [f"Note {n}" for n in range(21, 61)]


@pytest.mark.parametrize("answer", [502, 404])
@pytest.mark.parametrize("remedy", ["same address", "new address", "test", "try again"])
def test_each_remedy_sends_what_was_unsent_at_once(war, ids, time, chat, answer, remedy):
    chat.answers = [(answer, {})]
    pass_turn(war)
    time.passes()
    pass_turn(war)
    time.passes()
    page, form = {
        "same address": ("webhook", {"address": chat.address}),
        "new address": ("webhook", {"address": f"{chat.address}2"}),
        "test": ("webhook-test", {}),
        "try again": ("webhook", {"again": "1"}),
    }[remedy]
    if remedy == "try again":
        assert "Try again now" in client_of(war.gm).get(url(war, "webhook")).text
    client_of(war.gm).post(url(war, page), form)
    chat.posts.clear()
    time.passes()
    assert said(chat).count("passed") == 2 and pinged(chat) == [ids[up(war)]]
    assert "could not be sent" not in client_of(war.gm).get(url(war, "desk")).text


def test_a_channel_that_is_connected_afresh_hears_who_is_up(war, ids, time, chat):
    pass_turn(war)
    for form in ({"disconnect": "1"}, {"address": chat.address}):
        client_of(war.gm).post(url(war, "webhook"), form)
    time.passes()
    assert pinged(chat) == [ids[up(war)]] and "passed" not in said(chat)


def test_whoever_is_waited_for_is_mailed_once_the_site_has_a_mail_server(
    war, time, mailed, settings
):
    settings.MAIL_CONFIGURED = False
    pass_turn(war)
    time.passes()
    settings.MAIL_CONFIGURED = True
    time.passes()
    assert [mail.to for mail in mailed] == [[address(war, up(war))]]
