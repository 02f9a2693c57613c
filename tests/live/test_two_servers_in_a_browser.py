"""Two real servers that share a database. Bob watches the map on the second, through nginx."""

import json
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.cast import PASSWORD
from tests.processes import Site, Stream, Visitor, free_port
from tests.proxy import AS_DOCUMENTED, needs_nginx, proxy

pytestmark = [needs_nginx, pytest.mark.slow]

MAP = "/c/the-test-war/"
SET_UP = (
    "from tests.cast import make_club; from tests.play.pages import orks_to_attack;"
    "club = orks_to_attack(make_club())"
)
PATIENTLY = {"timeout": 30_000}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def servers(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("live") / "data", {}
    with ExitStack() as running:
        if request.param == "postgresql":
            settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        first = running.enter_context(Site(folder, **settings).without_sample(SET_UP))
        second = running.enter_context(Site(folder, **settings))
        running.enter_context(proxy(second, port := free_port(), AS_DOCUMENTED))
        people = {name: Visitor(first.port) for name in ("gm", "ann", "bob")}
        for name, visitor in people.items():
            assert visitor.sign_in(name, PASSWORD).status == 302
        yield SimpleNamespace(
            first=first, second=second, nginx=f"https://127.0.0.1:{port}", **people
        )
    for site in (first, second):
        assert "ERROR" not in site.log.read_text()


@pytest.fixture
def open_map(new_context):
    def open_map(visitor, site):
        context = new_context(ignore_https_errors=True)
        session = visitor.cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page = context.new_page()
        with page.expect_response("**/stream/*"):
            page.goto(site + MAP)
        return page

    return open_map


def post_news(servers, headline):
    assert servers.gm.post(f"{MAP}chronicle/news/", {"title": headline}).status == 302


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_move_on_one_server_shows_on_the_other_behind_nginx(servers, open_map):
    bob = open_map(servers.bob, servers.nginx)
    ann = open_map(servers.ann, f"http://127.0.0.1:{servers.first.port}")
    ann.locator('[data-hex="I-E4"]').click()
    ann.locator("#send").click()
    expect(bob.locator("#overview")).to_contain_text("Orks against", **PATIENTLY)
    expect(ann.locator("#notices .badge")).to_have_text("1")


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_it_wakes(servers, open_map):
    page = open_map(servers.bob, servers.nginx)
    with page.expect_event("requestfailed", lambda request: "/stream/" in request.url):
        set_hidden(page, True)
    post_news(servers, "While you slept")
    expect(page.locator("#overview")).not_to_contain_text("While you slept")
    set_hidden(page, False)
    expect(page.locator("#overview")).to_contain_text("While you slept", **PATIENTLY)


def test_a_page_says_that_its_server_is_down_and_catches_up_when_it_is_back(servers, open_map):
    page = open_map(servers.bob, servers.nginx)
    servers.second.stop()
    expect(page.locator("#offline")).to_be_visible(**PATIENTLY)
    post_news(servers, "During the restart")
    servers.second.start()
    expect(page.locator("#overview")).to_contain_text("During the restart", **PATIENTLY)
    expect(page.locator("#offline")).to_be_hidden()


def test_an_address_that_is_refused_as_expired_is_renewed(servers, open_map):
    page = open_map(servers.bob, servers.nginx)
    expired = servers.first.python(
        "from magranax.live import addresses as a; a.LIFETIME_SECONDS = -1;"
        "print(a.address_for(a.Audience(User.objects.get(username='bob').pk, 'the-test-war')))"
    )
    page.route("**/live/", lambda route: route.fulfill(json={"address": expired}), times=1)
    with page.expect_response(lambda response: response.status == 403):
        set_hidden(page, False)
    post_news(servers, "After the address ran out")
    expect(page.locator("#overview")).to_contain_text("After the address ran out", **PATIENTLY)


@pytest.mark.slow
def test_a_server_that_stops_ends_its_streams_itself(servers):
    address = json.loads(servers.bob.get(f"{MAP}live/").text)["address"]
    with closing(Stream(servers.second.port, address)) as heard:
        assert heard.next()
        servers.second.stop()
        try:
            assert heard.response.read().isspace()  # One that is cut off raises IncompleteRead.
        finally:
            servers.second.start()


def test_a_member_who_is_removed_loses_the_page(servers, open_map):
    page = open_map(servers.ann, servers.nginx)
    servers.first.python(
        "from campaign.lobby.membership import remove_member as remove;"
        "gm, ann, _ = Member.objects.all(); remove(gm.campaign, gm, ann)"
    )
    expect(page.locator("h1")).to_have_text("There is nothing here", **PATIENTLY)
