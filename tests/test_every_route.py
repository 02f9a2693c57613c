"""Every route of a campaign, found from the URL table, tried by people who should not get in."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Result
from campaign.engine.steps.turns import DeclareAttack, Pass
from magranax.models import ApiReceipt
from tests.api.calling import Api, error_of
from tests.cast import client_of, make_club

pytestmark = pytest.mark.slow

WORDS = {"faction": "orks", "what": "hex", "token": "x", "tile": "hive", "code": "T-A3"}
API = "api/v1/campaigns/<slug:slug>/"
FOR_GMS = re.compile(r"/desk/|/amend/|/news/\d|/setup/(start|invite)/|export\.zip")
# What the forms of play post, so that a missing check would be followed by a write.
FORM = {"cap": 500, "name": "Mine now", "colour": "pink", "reason": "Because", "runs": 50}


def routes(patterns=None, above="", under="c/<slug:slug>/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = above + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route, under)
        elif route.startswith(under):
            yield route


def paths(campaign):
    """Every number is 1: the GM's army, the GM's membership, and a battle that Bob is not in."""
    words = WORDS | {"slug": campaign.slug}
    found = [
        "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda match: words.get(match[1], "1"), route)
        for route in routes()
    ]
    assert len(found) > 50
    return found


@pytest.fixture
def front(db):
    """The GM's army owes a move, after one battle against Ann's."""
    club = make_club(rosters=True)
    club.play_until("attack")
    club.campaign.hexes.filter(code="T-A2").update(owner=1)
    club.campaign.hexes.filter(code="T-A3").update(owner=2)
    for last in (DeclareAttack(1, "T-A3"), None):
        while (army := club.waiting("attack").army_number) != 1:
            club.do(Pass(army))
        if last:
            club.do(last)
            club.do(Settle(1, Result()))
    return club


def attempts(who, club, method):
    """Each path's response, having checked that it wrote nothing."""
    client = client_of(who)
    row = club.waiting("attack")
    form = FORM | {"waiting": row.number, "seen": club.campaign.last_entry, "seat": 1, "army": 1}
    for path in paths(club.campaign):
        with CaptureQueriesContext(connection) as queries:
            response = client.post(path, form) if method == "POST" else client.get(path)
        writes = [q["sql"] for q in queries if re.match(r"INSERT|UPDATE|DELETE", q["sql"])]
        assert not writes, f"{method} {path}"
        yield path, response


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_private_campaign_does_not_exist_for_outsiders(front, stranger, method):
    other = make_club("Another War", prefix="other-")
    for who in (None, stranger, other.ann, other.gm):
        for path, response in attempts(who, front, method):
            signing_in = who is None and response.headers.get("Location", "").startswith("/login/")
            assert signing_in or response.status_code in (404, 405), f"{who} {path}"
            assert front.campaign.name.encode() not in response.content


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_outsiders_and_the_wrong_player_change_nothing_and_see_no_gm_page(front, stranger, method):
    front.campaign.public = True
    front.campaign.save()
    for who in (stranger, make_club("Another War", prefix="other-").gm, front.bob):
        for path, response in attempts(who, front, method):
            if FOR_GMS.search(path):
                assert response.status_code in (403, 405), f"{who} {path}"
            if who != front.bob and not response.streaming:
                assert front.campaign.invite.encode() not in response.content, path


def test_no_get_changes_anything_even_for_the_gm(front):
    assert all(response.status_code < 500 for _, response in attempts(front.gm, front, "GET"))


def api_attempts(who, club, may_play=True):
    """Each address of the API with its response, having checked that nothing was changed."""
    api, row = Api(club.campaign, who, may_play), club.waiting("attack")
    command = {"command": "pick-hexes", "decision": row.number, "hexes": []}
    found = list(routes(under=API))
    assert len(found) == 10
    for route in found:
        path = route.removeprefix(API).replace("<int:number>", str(row.number))
        before = club.campaign.entries.count()
        with CaptureQueriesContext(connection) as queries:
            response = api.post(command) if path == "commands" else api.get(path)
        if path != "commands":
            assert not [q for q in queries if re.match(r"INSERT|UPDATE|DELETE", q["sql"])], path
        assert club.campaign.entries.count() == before and not ApiReceipt.objects.exists()
        yield path, response


def test_a_private_campaign_does_not_exist_for_outsiders_in_the_api(front, stranger, keeper):
    for who in (None, stranger, keeper, make_club("Another War", prefix="other-").gm):
        for path, response in api_attempts(who, front):
            needs_token = who is None and path == "commands"
            expected = (401, "token-needed") if needs_token else (404, "not-found")
            assert error_of(response) == expected, f"{who} {path}"
            assert front.campaign.name not in response.text


def test_anyone_reads_a_public_campaign_in_the_api_and_only_its_player_acts(front, stranger):
    front.campaign.public = True
    front.campaign.save()
    for who, may_play in (None, True), (stranger, True), (front.bob, True), (front.gm, False):
        for path, response in api_attempts(who, front, may_play):
            refused = 403 if who else 401
            assert response.status_code == (refused if path == "commands" else 200), f"{who} {path}"
            assert response["Access-Control-Allow-Origin"] == "*"
            assert front.campaign.invite not in response.text
