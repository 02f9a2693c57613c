import pytest
from django.contrib.auth import get_user_model

from campaign.models import Webhook
from campaign.notices import channel
from tests.armies.barracks import press, recruit
from tests.reports.table import GUARD, ORKS, TAU


@pytest.fixture(autouse=True)
def _everyone_gets_mail(club, settings):
    settings.MAIL_CONFIGURED = True
    get_user_model().objects.update(email="someone@club.test")


def sent(club):
    """Empties the outbox. The channel is None."""
    found = [(n.user and n.user.username, n.text) for n in club.campaign.outbox.all()]
    club.campaign.outbox.all().delete()
    return found


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        ("approve", "The GM approved Boss as an aspiring hero. It now costs 1,200 points."),
        ("decline", "The GM declined Boss as an aspiring hero."),
    ],
)
def test_the_gm_is_mailed_the_request_and_its_player_the_answer(club, verb, words):
    boss = recruit(club, ORKS, "Boss", "primary_hq", 1)
    press(club.ann, boss, "ask")
    [(who, text)] = sent(club)
    assert who == "gm"
    assert "Orks asks that Boss become an aspiring hero" in text
    assert f"{boss.get_absolute_url()}#hero" in text

    press(club.gm, boss, verb, points=1200, answer="So be it")
    [(who, text)] = sent(club)
    assert who == "ann"
    assert f"{words} The GM: “So be it”" in text


def test_nobody_is_mailed_their_own_doing(club):
    colonel = recruit(club, GUARD, "Colonel", "primary_hq", 1)
    press(club.gm, colonel, "ask")
    assert "is approved" in press(club.gm, colonel, "approve", points=1)
    assert sent(club) == []


def test_the_channel_is_told_and_names_ping_nobody(club):
    club.campaign.refresh_from_db()
    Webhook.objects.create(
        campaign=club.campaign, last_entry=club.campaign.last_entry, last_waiting=0
    )
    unit = recruit(club, TAU, "@everyone", "primary_hq", 1)
    press(club.bob, unit, "ask")
    press(club.gm, unit, "decline", points=1)
    request, answer = (text for who, text in sent(club) if who is None)
    assert "Waiting on the GM" in request
    assert "The GM declined" in answer
    assert "@everyone" not in request + answer


def test_an_approval_does_not_make_the_channel_repeat_itself(club):
    boss = recruit(club, ORKS, "Boss", "primary_hq", 1)
    press(club.ann, boss, "ask")
    Webhook.objects.create(campaign=club.campaign, last_entry=0, last_waiting=0)
    press(club.gm, boss, "approve", points=1)
    club.campaign.refresh_from_db()
    channel.catch_up(club.campaign)
    posts = " ".join(text for who, text in sent(club) if who is None)
    assert posts.count("became an aspiring hero") == 1


def test_the_request_of_a_removed_unit_waits_on_nobody(club):
    boss = recruit(club, ORKS, "Boss", "primary_hq", 1)
    press(club.ann, boss, "ask")
    assert "waiting on the GM" not in press(club.ann, boss, "remove")
    assert "waiting on the GM" in press(club.ann, boss, "return")
