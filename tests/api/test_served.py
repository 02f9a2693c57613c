"""The API on a real server: the manual's examples, the bot, the stream and the size limit."""

import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

from django.db.models import Min
from playwright.sync_api import expect

from campaign.engine.battle.reports import Confirm, Report
from campaign.engine.state.result import Grade, Result
from campaign.models import Calendar, Campaign
from campaign.nights import attendance
from tests.api.calling import Api, token_of
from tests.browser import assert_accessible, sign_in
from tests.cast import make_club
from tests.nights.club import come, london, schedule, season_club
from tests.processes import wait_until

ROOT = Path(__file__).parents[2]
BOT = ROOT / "examples" / "bot.py"
MANUAL = ROOT / "docs" / "api.md"
CURL_TIMED_OUT = 28


def test_the_manuals_examples_work(live_server, time):
    club = season_club(time)
    come(club, "ann", "bob")
    time.runs_until(london(3, 18, 12))
    Campaign.objects.filter(pk=make_club(prefix="x").campaign.pk).update(
        slug="sample-season", public=True
    )
    ann = Api(club.campaign, club.ann)
    variables = {
        "PATH": os.environ["PATH"],
        "SITE": live_server.url,
        "SLUG": club.campaign.slug,
        "TOKEN": ann.token,
        "DECISION": str(ann.own("report")["number"]),
    }
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.S)
    examples = "".join(blocks).replace("\\\n", "").splitlines()
    assert len(examples) == 7
    for example in examples:
        run = subprocess.run(
            f"{example} --fail-with-body", shell=True, env=variables, capture_output=True, text=True
        )
        streams = "/stream" in example
        assert run.returncode == (CURL_TIMED_OUT if streams else 0), (example, run.stdout)
        assert json.loads(run.stdout.removeprefix("data: "))
    assert club.campaign.attacks.get().result["score"] == [9, 5]


def test_the_example_bot_plays_a_whole_season(live_server, time, tmp_path):
    assert len(BOT.read_text().splitlines()) < 100
    club = season_club(time)
    campaign, log = club.campaign, tmp_path / "log"
    tokens = " ".join(token_of(member) for member in campaign.members.all())
    address = live_server.url + Api(campaign).base

    def has_done_all_it_can():
        assert bot.poll() in (None, 0), log.read_text()
        now = schedule(club)
        silent = now.present and attendance.roll(now).silent
        done = not silent and not campaign.waiting.exists()
        return done and campaign.last_entry == Campaign.objects.get().last_entry

    with log.open("w") as output:
        # -S leaves it only the standard library.
        bot = subprocess.Popen(
            [sys.executable, "-S", "-X", "utf8", BOT, address],
            env={"MAGRANAX_TOKENS": tokens},
            stdout=output,
            stderr=output,
        )
    try:
        while wait_until(has_done_all_it_can, "the bot") or not campaign.ended:
            alarm = Calendar.objects.aggregate(first=Min("alarm"))["first"]
            time.off_until(max(alarm, time.now))
        assert bot.wait(30) == 0
    finally:
        bot.kill()

    told = log.read_text()
    assert "The winner is" in told and "Refused" not in told
    played = campaign.attacks.filter(stage="resolved", table__gt=0)
    assert sorted(played.values_list("due_turn", flat=True)) == sorted([1, 2, 3, 4] * 3)
    assert not campaign.entries.filter(by="gm", turn__gt=0).exists()


def test_a_body_past_the_limit_is_refused_before_it_is_sent(live_server):
    connection = HTTPConnection("localhost", live_server.port, timeout=20)
    connection.putrequest("POST", "/api/v1/campaigns/any/commands")
    connection.putheader("Content-Length", str(64 * 1024 + 1))
    connection.endheaders()
    response = connection.getresponse()
    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (413, "*")
    assert json.load(response)["code"] == "too-large"
    connection.close()


def test_head_gives_the_headers_alone_and_opens_no_stream(live_server):
    base = Api(make_club(public=True).campaign).base
    # On one connection, a body or an open stream would spoil the next answer.
    connection = HTTPConnection("localhost", live_server.port, timeout=20)
    for path, status, kind in [
        ("standings", 200, "application/json"),
        ("stream", 200, "text/event-stream"),
        ("commands", 405, "application/json"),
    ]:
        connection.request("HEAD", base + path)
        response = connection.getresponse()
        assert (response.status, response.headers.get_content_type()) == (status, kind)
        assert response.read() == b"" and "x-stream" not in response.headers
    connection.close()


def test_a_token_is_made_on_a_phone_and_another_website_follows_the_campaign(page, live_server):
    club = make_club(public=True)
    base = live_server.url + Api(club.campaign).base
    page.set_viewport_size({"width": 390, "height": 844})
    sign_in(page, live_server, club.ann.user)
    page.goto(live_server.url + "/account/")
    page.get_by_text("Make a token").click()
    page.get_by_label("What is the token for?").fill("Club website")
    page.get_by_role("button", name="Make the token").dblclick()
    secret = page.locator("#token").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(page)
    assert club.ann.user.api_tokens.count() == 1
    assert "Club website" not in page.evaluate("JSON.stringify(sessionStorage)")

    # The same server under another name is another origin.
    website = f"http://127.0.0.1:{live_server.port}/healthz"
    page.context.new_cdp_session(page).send("Page.setBypassCSP", {"enabled": True})
    page.goto(website)
    [example] = re.findall(r"```html\n(.*?)```", MANUAL.read_text(), re.S)
    page.set_content(example.replace("https://club.example/api/v1/campaigns/SLUG/", base))
    first_news = "url => new Promise(tell => new EventSource(url).onmessage = e => tell(e.data))"
    last = club.campaign.last_entry
    news = json.loads(page.evaluate(first_news, base + "stream"))
    assert news == {"last_entry": last, "version": last}
    expect(page.get_by_text("0 won, 0 lost")).to_have_count(3)
    club.play_until("report")
    battle = club.campaign.attacks.first()
    club.do(Report(battle.attacker, battle.number, Result(Grade.MINOR)))
    club.do(Confirm(battle.defender, battle.number))
    expect(page.get_by_text("1 won, 0 lost")).to_have_count(1)
    fetching = "async ([url, headers]) => (await (await fetch(url, {headers})).json()).you.player"
    assert page.evaluate(fetching, [base, {"Authorization": f"Bearer {secret}"}]) == 2
