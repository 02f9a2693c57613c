"""What the stream of news says, and to whom."""

import json
from contextlib import ExitStack, closing

import pytest
from django.db import OperationalError
from django.urls import reverse

from campaign.lobby import membership
from campaign.models import Campaign, Forecast
from magranax.live import addresses, news, stream
from tests.cast import client_of, make_club
from tests.notices.moves import pass_turn
from tests.processes import Stream, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def club(transactional_db):
    return make_club()


def address_of(who, club=None):
    route = reverse("live", args=[club.campaign.slug]) if club else reverse("live-bell")
    return json.loads(client_of(who).get(route).text)["address"]


@pytest.fixture
def listen(live_server, club):
    with ExitStack() as streams:
        yield lambda address: streams.enter_context(closing(Stream(live_server.port, address)))
    wait_until(lambda: not live_server.application.watcher.listeners, "the streams to be let go")


def test_a_stream_says_at_once_where_play_stands_and_then_each_move(listen, war):
    heard = listen(address_of(war.ann, war))
    assert heard.response.headers["Content-Type"] == "text/event-stream"
    assert "Content-Encoding" not in heard.response.headers
    assert heard.next()["entry"] == war.campaign.entries.count()
    pass_turn(war)
    assert heard.next()["entry"] == war.campaign.entries.count()


def test_the_bell_counts_for_a_page_outside_the_campaign(listen, war):
    player = war.holder(war.waiting("attack").army_number)
    heard = listen(address_of(player))
    assert heard.next() == {"notices": 1}
    pass_turn(war)
    assert heard.next() == {"notices": 0}
    assert client_of(None).get(reverse("live-bell")).status_code == 403


def test_only_a_gm_hears_of_a_forecast(listen, club):
    Forecast.objects.create(campaign=club.campaign, from_start=True, turn=0, runs=50, done=7)
    assert listen(address_of(club.ann, club)).next()["forecast"] is None
    heard = listen(address_of(club.gm, club))
    assert heard.next()["forecast"] == 7
    Forecast.objects.update(running=False)
    assert heard.next()["forecast"] is None


def test_a_quiet_stream_repeats_itself(listen, club, monkeypatch):
    monkeypatch.setattr(stream, "REPEAT_SECONDS", 0.01)
    heard = listen(address_of(club.ann, club))
    assert (first := heard.next())
    assert heard.next() == first


@pytest.mark.parametrize("fate", ["removed", "barred", "made private", "deleted"])
def test_whoever_may_no_longer_read_stops_hearing(listen, club, fate):
    campaigns = Campaign.objects
    campaigns.update(public=fate == "made private")
    address = address_of(None if fate == "made private" else club.ann, club)
    heard = listen(address)
    assert heard.next()
    match fate:
        case "removed":
            membership.remove_member(club.campaign, club.gm, club.ann)
        case "barred":
            club.ann.user.is_active = False
            club.ann.user.save()
        case "made private":
            campaigns.update(public=False)
        case "deleted":
            club.campaign.delete()
    assert heard.next() is None
    assert listen(address).next() is None


def test_a_stream_ends_with_its_address_which_then_opens_no_other(listen, club, monkeypatch):
    monkeypatch.setattr(addresses, "LIFETIME_SECONDS", 3)
    heard = listen(address := address_of(club.ann, club))
    while heard.next():
        pass
    assert listen(address).response.status == 403


def test_an_altered_address_is_refused(listen, club):
    own, signature = address_of(club.ann, club).split(":")
    other = address_of(club.gm, club).split(":")[0]
    for address in (f"{other}:{signature}", own, "/stream/", "/stream/%C3%A9:%00"):
        assert listen(address).response.status == 403


def test_a_failing_database_ends_the_stream_and_the_next_one_works(listen, club, monkeypatch):
    def fail(*args):
        raise OperationalError

    heard = listen(address := address_of(club.ann, club))
    assert heard.next()
    with monkeypatch.context() as patch:
        patch.setattr(news.NewsReader, "read", fail)
        assert heard.next() is None
    assert listen(address).next()
