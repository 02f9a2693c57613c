"""Every address that release 1 gave out still works. `1-midway/make.py` read them in its output."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from icalendar import Calendar

from tests.processes import Site, Visitor

FOLDER = Path(__file__).parent / "1-midway"
GIVEN_OUT = json.loads((FOLDER / "addresses.json").read_text(encoding="utf-8"))
ODDS = json.loads((FOLDER / "odds.json").read_text(encoding="utf-8"))


def links(where, containing=""):
    found = [(each["for"], each["address"]) for each in GIVEN_OUT["links"] if each["in"] == where]
    found = [(who, address) for who, address in found if containing in address]
    assert found
    return found


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("addresses") / "data")
    site.run("restore", FOLDER / "backup.zip")
    with site:
        yield site


def signed_in(site, who):
    """By the cookie that release 1 set, so an upgrade must sign nobody out."""
    visitor = Visitor(site.port)
    visitor.cookies["sessionid"] = GIVEN_OUT["cookies"][who]
    return visitor


def follow(visitor, address):
    while (answer := visitor.get(address)).status in (301, 302, 308):
        address = answer.headers["Location"]
    assert answer.status == 200, address
    return address, answer.text


@pytest.mark.slow
@pytest.mark.parametrize("where", ["mail", "post", "calendar"])
def test_a_link_opens_its_page_or_leads_there_after_signing_in(site, where):
    for who, address in links(where):
        reached, page = follow(signed_in(site, who), address)
        assert not reached.startswith("/login/"), address
        if battle := re.search(r"/battles/(\d+)/", address):
            assert re.search(rf"<title>[^<]*attle {battle[1]}\b", page), address
        if "unsubscribe" not in address:
            reached, _ = follow(Visitor(site.port), address)
            assert parse_qs(urlsplit(reached).query)["next"] == [address]


@pytest.mark.slow
def test_a_mail_program_unsubscribes_with_one_click(site):
    for _, address in links("mail", "/unsubscribe/"):
        answer = Visitor(site.port).send("POST", address, "List-Unsubscribe=One-Click", {})
        assert answer.status == 200
    assert site.python("print(Preferences.objects.filter(mail_moves=False).count())") == "3"


@pytest.mark.slow
def test_a_calendar_file_replaces_the_one_that_release_1_gave(site):
    address, uid = GIVEN_OUT["calendar"]
    _, file = follow(signed_in(site, "gm"), address)
    (event,) = Calendar.from_ical(file).walk("VEVENT")
    assert event["uid"].partition("@")[0] == uid.partition("@")[0]


@pytest.mark.slow
def test_invites_to_the_campaign_and_to_one_army_open(site):
    pages = [follow(signed_in(site, who), address)[1] for who, address in links("invite")]
    to_campaign, to_army = pages
    assert "Whole Story" in to_campaign and 'name="faction"' in to_campaign
    assert "Orks" in to_army and 'name="faction"' not in to_army


@pytest.mark.slow
def test_a_chat_apps_preview_of_a_public_campaign_opens(site):
    site.python("Campaign.objects.filter(slug='whole-story').update(public=True)")
    try:
        for _, address in links("preview"):
            assert follow(Visitor(site.port), address)[0] == address
    finally:
        site.python("Campaign.objects.update(public=False)")


@pytest.mark.parametrize("ruleset", sorted({link.split("/")[2] for link in ODDS}))
def test_a_shared_odds_link_asks_the_same_question_and_shows_the_same_figures(client, ruleset):
    for link, figures in ODDS.items():
        if link.startswith(f"/odds/{ruleset}/"):
            answer = client.get(link, headers={"HX-Request": "true"})
            asked = urlsplit(answer["HX-Replace-Url"])
            assert parse_qs(asked.query) == parse_qs(urlsplit(link).query), link
            assert figures_in(answer.text) == figures, link


def figures_in(answer):
    """The dice that were rolled, then the first dozen chances, means and prices."""
    words = unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", answer, flags=re.S))
    numbers = re.findall(r"\d+\.\d+%?|\d+%|\d+(?=\s+Points)", words)
    return " ".join(re.findall(r"rolled \d", answer) + numbers[:12])
