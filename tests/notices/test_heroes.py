import pytest
from django.urls import reverse

from campaign.notices import inbox
from tests.cast import client_of, shared_club
from tests.notices.moves import give_ids, pinged, said, url
from tests.reports.table import GUARD, ORKS, TAU
from tests.rosters.barracks import press, recruit


@pytest.fixture
def club(db):
    return shared_club(rosters=True)


@pytest.fixture
def boss(war):
    return recruit(war, ORKS, "Boss", "primary_hq", 1)


def bell(member):
    return inbox.count(member.user_id)


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        ("approve", "The GM approved Boss as an aspiring hero. It now costs 1,200 points."),
        ("decline", "The GM declined Boss as an aspiring hero."),
    ],
)
def test_the_gm_is_mailed_the_request_and_its_player_the_answer(
    war, boss, time, mailed, verb, words
):
    press(war.ann, boss, "ask")
    time.passes()
    press(war.gm, boss, verb, points=1200, answer="So be it")
    time.passes()
    request, answer = mailed
    assert (request.to, answer.to) == (["gm@club.test"], ["ann@club.test"])
    assert "Orks asks that Boss become an aspiring hero" in request.body
    assert f"{boss.get_absolute_url()}#hero" in request.body
    assert f"{words} The GM: “So be it”" in answer.body


def test_nobody_is_mailed_or_pinged_for_their_own_doing(war, time, mailed, chat):
    give_ids(war)
    colonel = recruit(war, GUARD, "Colonel", "primary_hq", 1)
    press(war.gm, colonel, "ask")
    time.passes()
    assert "is approved" in press(war.gm, colonel, "approve", points=1)
    time.passes()
    assert (mailed, pinged(chat), len(chat.posts)) == ([], [], 2)


def test_the_channel_is_told_and_names_ping_nobody(war, time, chat):
    unit = recruit(war, TAU, "@everyone", "primary_hq", 1)
    press(war.bob, unit, "ask")
    time.passes()
    press(war.gm, unit, "decline", points=1)
    time.passes()
    request, answer = (post.content for post in chat.posts)
    assert "Waiting on the GM" in request
    assert "The GM declined" in answer
    assert "@everyone" not in request + answer


def test_a_request_that_was_answered_before_its_notice_left_is_not_made_again(
    war, boss, time, mailed, chat
):
    press(war.ann, boss, "ask")
    press(war.gm, boss, "approve", points=1)
    time.passes()
    assert [mail.to for mail in mailed] == [["ann@club.test"]]
    assert said(chat).count("became an aspiring hero") == 1 and "Waiting on" not in said(chat)


def test_the_request_of_a_removed_unit_waits_on_nobody(war, boss):
    before = bell(war.gm)
    press(war.ann, boss, "ask")
    assert "waiting on the GM" not in press(war.ann, boss, "remove")
    assert bell(war.gm) == before
    assert "waiting on the GM" in press(war.ann, boss, "return")


def test_the_gms_bell_counts_a_request_until_it_is_answered(war, boss):
    before = [bell(war.gm), bell(war.ann)]
    press(war.ann, boss, "ask")
    assert [bell(war.gm) - 1, bell(war.ann)] == before
    assert f"{boss.get_absolute_url()}#hero" in client_of(war.gm).get(reverse("notices")).text
    press(war.gm, boss, "decline", points=1)
    assert bell(war.gm) == before[0]


def test_the_army_page_says_that_a_request_was_declined_until_it_is_made_again(war, boss):
    press(war.ann, boss, "ask")
    press(war.gm, boss, "decline", points=1)
    assert "The GM declined" in client_of(war.ann).get(url(war, "roster", ORKS)).text
    press(war.ann, boss, "ask")
    assert "The GM declined" not in client_of(war.ann).get(url(war, "roster", ORKS)).text
