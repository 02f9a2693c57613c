"""From an invite to an accepted result on two phones, with the site hosted as a club would host it.

`serve` runs on PostgreSQL behind nginx with TLS. Mail, chat and push go to stand-ins on loopback.
Ann is the admin and the GM, and plays the Orks. She invites Bob.
"""

import re
from contextlib import ExitStack
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.app.pushing import Receiver
from tests.cast import PASSWORD
from tests.conftest import CHROMIUM
from tests.nights.phones import PHONE, Phones, press
from tests.notices.chat_service import ChatService
from tests.notices.conftest import certificate  # noqa: F401
from tests.notices.post_office import PostOffice
from tests.notices.push_service import PushService
from tests.processes import Postgres, Site, free_port, wait_until
from tests.proxy import AS_DOCUMENTED, proxy

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")

MAP = "/c/winter-war/"
BATTLE = f"{MAP}battles/1/"
ASKED = "Accept the result of your game with ann"


@pytest.fixture
def club(tmp_path, certificate):  # noqa: F811
    port = free_port()
    url = f"https://club.example:{port}"
    with ExitStack() as running:
        postgres = running.enter_context(Postgres(durable=False))
        mail = running.enter_context(PostOffice(certificate.context))
        chat = running.enter_context(ChatService())
        push = running.enter_context(PushService())
        site = Site(
            tmp_path / "data",
            SITE_URL=url,
            DATABASE_URL=postgres.new_database(),
            EMAIL_HOST="127.0.0.1",
            EMAIL_PORT=str(mail.port),
            EMAIL_USER="club",
            EMAIL_PASSWORD="hush",
            SSL_CERT_FILE=certificate.file,
            MAGRANAX_WEBHOOK_PREFIXES=chat.prefix,
            MAGRANAX_PUSH_PREFIXES=push.prefix,
        )
        running.enter_context(site.without_sample())
        visitor = running.enter_context(proxy(site, port, AS_DOCUMENTED))
        yield SimpleNamespace(url=url, site=site, visitor=visitor, mail=mail, chat=chat, push=push)
        print(site.log.read_text())  # which pytest shows after a failure


@pytest.fixture
def new_phone(playwright, club):
    """The site goes by a name, because both Chromium and the site give 127.0.0.1 special trust."""
    args = [
        "--host-resolver-rules=MAP club.example 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--ignore-certificate-errors",  # Playwright's own option does not reach a service worker.
    ]
    with playwright.chromium.launch(executable_path=CHROMIUM, args=args) as browser:
        yield lambda: Phones(
            browser.new_page(**PHONE, permissions=["notifications"]), club.url, "winter-war"
        )


def test_an_invited_player_is_told_of_a_result_in_every_way_and_accepts_it(club, new_phone):
    ann, bob, device = new_phone(), new_phone(), club.push.new_browser()
    receiver = Receiver(bob.page, device)

    invite = open_the_campaign(ann, club)
    assert invite.startswith(f"{club.url}/join/")
    join_and_turn_on_notices(bob, invite)
    cookies = {cookie["name"]: cookie["secure"] for cookie in bob.cookies["bob"]}
    assert {"sessionid", "csrftoken"} <= set(cookies) and all(cookies.values())
    assert_only_the_sites_own_forms_are_taken(club)

    with ann.of("ann", f"{MAP}setup/") as page:
        press(page, "Start the campaign")
    ann.hand_in_sheet("ann")
    bob.hand_in_sheet("bob")

    watch_the_map(bob)
    ann.just_played("ann", "bob", (9, 5))
    expect(bob.page.get_by_role("button", name="Accept the result")).to_be_visible()

    link = club.url + BATTLE
    mail = first(lambda: mails_to(club, "bob", ASKED), "the mail")
    assert link in mail.split()
    assert all(each.startswith(f"{club.url}/") for each in re.findall(r"\w+://\S+", mail))
    post = first(lambda: posts(club, "to accept the result of battle 1"), "the chat post")
    assert f"<{link}>" in post
    # A push holds only a path, which the service worker opens at the address that it came from.
    push = first(lambda: [each for each in device.pushes if each.title == ASKED], "the push")
    assert "a major victory for ann, 9–5" in push.body
    receiver.deliver(push, club.url)
    assert first(receiver.shown, "the notification") == [ASKED, BATTLE]
    assert bob.page.evaluate("navigator.serviceWorker.ready.then((r) => r.scope)") == f"{club.url}/"

    watch_the_map(ann)
    fought_for = re.search(r"[A-Z]+-[A-Z]\d+", push.body)[0]
    prize = ann.page.locator(f'[data-hex="{fought_for}"]')
    expect(prize).to_have_attribute("data-owner", "2")
    bob.say("bob", "Accept the result", link)
    expect(prize).to_have_attribute("data-owner", "1")

    assert ann.errors == bob.errors == []
    assert "ERROR" not in club.site.log.read_text()
    assert not list(club.site.folder.glob("*.sqlite3"))


def open_the_campaign(ann, club):
    with ann.of("ann", club.site.admin_link()) as page:
        make_an_account(page, "ann")
        page.goto(club.url)
        page.get_by_role("link", name="Start a campaign").tap()
        page.get_by_label("Name of the campaign").fill("Winter War")
        page.get_by_label("How many people").fill("2")
        press(page, "Create it")
        invite = page.locator(".invite-link").inner_text()
        page.get_by_role("link", name="Play an army yourself").tap()
        page.get_by_role("radio", name="Orks").check()
        press(page, "Play this army")
        page.goto(f"{club.url}{MAP}desk/webhook/")
        page.get_by_label("Webhook address").fill(club.chat.address)
        press(page, "Save the address")
    club.site.python("Campaign.objects.update(secret='the same dice on every run')")
    return invite


def join_and_turn_on_notices(bob, invite):
    with bob.of("bob", invite) as page:
        page.get_by_role("link", name="Make an account").tap()
        make_an_account(page, "bob")
        page.get_by_role("radio", name="Tau").check()
        press(page, "Join the campaign")
    with bob.of("bob", "/notices/preferences/") as page:
        press(page, "Turn on notices on this device")
        expect(page.get_by_text("This device", exact=True)).to_be_visible()


def make_an_account(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=email]").fill(f"{name}@club.test")
    press(page, "Make my account")


def assert_only_the_sites_own_forms_are_taken(club):
    visitor, form = club.visitor(), {"username": "bob", "password": PASSWORD}
    assert visitor.post("/login/", form | {"csrfmiddlewaretoken": "x" * 32}).status == 403
    assert visitor.post("/login/", form, Origin="null").status == 403
    assert visitor.post("/login/", form).status == 302


def watch_the_map(phone):
    """Leave the map open. Nothing but the stream can change it from here on."""
    with phone.page.expect_response("**/stream/*") as stream:
        phone.page.goto(phone.site + MAP)
    assert stream.value.status == 200


def first(found, what):
    wait_until(found, what, 60)
    return found()[0]


def mails_to(club, name, subject):
    mails = [message_from_bytes(bytes(each), policy=policy.default) for each in club.mail.received]
    return [
        mail.get_content()
        for mail in mails
        if mail["To"] == f"{name}@club.test" and subject in mail["Subject"]
    ]


def posts(club, words):
    return [post.content for post in club.chat.posts if words in post.content]
