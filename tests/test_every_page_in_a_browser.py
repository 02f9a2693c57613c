"""Every page, found from the URL table, on a phone: accessible, quiet, and no wider than it."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import get_resolver

from campaign import journal
from campaign.data.presets import CLUB
from campaign.desk.correction_forms import CORRECTIONS
from campaign.engine.steps.ending import Stop
from campaign.forecast.positions import position
from campaign.forecast.runs import play_many
from campaign.forecast.summary import summarise
from campaign.lobby.creating import add_member, create_campaign
from campaign.lobby.enrolment import set_holder
from campaign.models import Forecast, News
from magranax.export import import_campaign
from magranax.models import User
from tests.browser import sign_in
from tests.cast import HOSTILE, client_of, make_user

EXPORT = Path(__file__).parent / "releases" / "1" / "export.zip"
WORDS = {"faction": ["orks"], "what": CORRECTIONS, "army_number": [2], "tile": ["hive", "fen"]}
ODDS = {"slug": ["magranax", "eragorn"], "test": ["morale"], "unit": ["warriors"]}
ADMIN_ROWS = {"hex": "/I-E5", "faction": "/orks", "objective": "/orks/primary", "campaign": ""}
TOO_WIDE = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# Only the violations leave the browser: sending axe's whole answer takes longer than making it.
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    (found) => `${found.id} at ${found.nodes.map((node) => node.target)}`)"""


def routes(patterns=None, above="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, above + str(pattern.pattern))
        else:
            yield above + str(pattern.pattern)


def paths_of(route, campaign):
    if route.startswith("/admin/magranax/user/"):
        return [route.replace("<path:object_id>", str(User.objects.latest("pk").pk))]
    if route.startswith("/admin/"):
        section = route.split("/")[3] if route.count("/") > 3 else ""
        row = campaign.slug + ADMIN_ROWS.get(section, "/1")
        return [f"{route.replace('<path:object_id>', row)}?campaign={campaign.slug}"]
    values = WORDS | {"slug": [campaign.slug], "token": [campaign.invite], "code": ["I-E5"]}
    if route.startswith("/odds/"):
        values |= ODDS
    elif "/battles/" in route:
        values["number"] = [
            1,
            *campaign.waiting.exclude(attack=None).values_list("attack", flat=True),
        ]
    elif "/news/" in route:
        values["number"] = News.objects.values_list("entry__number", flat=True)
    elif re.search("/(rewind|timelapse)/", route):
        values["number"] = [campaign.last_entry - 3]
    elif "/pass/" in route:
        values["number"] = campaign.waiting.values_list("number", flat=True)
    paths = [route]
    for place, name in re.findall(r"(<(?:\w+:)?(\w+)>)", route):
        paths = [path.replace(place, str(v)) for path in paths for v in values.get(name, [1])]
    return paths


def pages(user, campaign, wanted):
    """For each wanted route, the paths that give a whole page: no file, fragment or redirect."""
    client = client_of(user)
    for route in filter(re.compile(wanted).match, routes()):
        for path in dict.fromkeys(paths_of(route, campaign)):
            response = client.get(path)
            assert response.status_code < 500, path
            if response.status_code == 200 and b"<html" in getattr(response, "content", b"")[:99]:
                yield path


def empty(user):
    return create_campaign("A New War", CLUB, user, rosters=True)


def full(user):
    with EXPORT.open("rb") as file:
        campaign = import_campaign(file, user)
    game = position(campaign, from_start=False)
    summary = summarise(game, list(play_many(game, 3, 1, cores=1)), 1)
    finished = {"runs": 3, "done": 3, "running": False, "summary": summary}
    Forecast.objects.create(campaign=campaign, from_start=False, turn=campaign.turn, **finished)
    return campaign


def as_a_player(user):
    """In the Tau's army, whose name is awkward and whose report is disputed."""
    campaign = full(make_user("another gm"))
    set_holder(campaign.armies.get(name=HOSTILE), add_member(campaign, user))
    User.objects.update(is_superuser=False)
    return campaign


def ended(user):
    campaign = full(user)
    journal.perform(campaign, campaign.members.get(user=user), Stop())
    return campaign


@pytest.mark.parametrize(
    ("make", "signed_in", "wanted", "at_least"),
    [
        pytest.param(empty, True, "/c/(?!.*/correct/)", 25, id="an empty campaign"),
        pytest.param(full, True, "/c/", 50, id="a full campaign"),
        pytest.param(as_a_player, True, "/(c/|$)", 25, id="a player"),
        pytest.param(ended, True, "/c/(?!.*/correct/)", 35, id="an ended campaign"),
        pytest.param(full, True, "/(?!c/)", 40, id="the rest of the site"),
        pytest.param(empty, False, "/($|login|signup|join)", 4, id="a newcomer"),
    ],
)
def test_every_page_fits_a_phone_and_passes_axe_without_a_console_error(
    page, live_server, transactional_db, make, signed_in, wanted, at_least
):
    gm = make_user("gm", is_superuser=True)
    user = gm if signed_in else None
    paths, faults = list(pages(user, make(gm), wanted)), []
    assert len(paths) >= at_least

    def fault(what):
        faults.append(f"{page.url}: {what}")

    page.on("console", lambda message: message.type == "error" and fault(message.text))
    page.on("pageerror", fault)
    page.set_viewport_size({"width": 390, "height": 844})
    page.add_init_script(Axe().axe_script)
    if user:
        sign_in(page, live_server, user)
    for path in paths:
        page.goto(live_server.url + path)
        if extra := page.evaluate(TOO_WIDE):
            fault(f"{extra} px too wide")
        for violation in page.evaluate(VIOLATIONS):
            fault(violation)
    assert not faults, "\n".join(faults)
