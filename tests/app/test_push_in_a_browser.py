import json

import pytest
from playwright.sync_api import expect

from campaign.notices import push
from tests.app.pushing import Receiver
from tests.browser import assert_accessible, sign_in
from tests.notices.push_service import PushService, decoded
from tests.processes import wait_until


@pytest.mark.browser_context_args(service_workers="allow", permissions=["notifications"])
def test_notices_are_turned_on_shown_and_ended_by_signing_out(live_server, night, phone, settings):
    with PushService() as service:
        settings.PUSH_PREFIXES, browser = [service.prefix], service.new_browser()
        receiver = Receiver(phone, browser)
        sign_in(phone, live_server, night.ann.user)
        phone.goto(live_server.url + "/notices/")
        phone.get_by_role("link", name="Phone, mail and Discord").click()
        phone.get_by_role("button", name="Turn on notices on this device").click()
        expect(phone.get_by_text("This device", exact=True)).to_be_visible()
        assert bytes(json.loads(phone.evaluate("name"))) == decoded(push.key_for_browsers())
        assert_accessible(phone)
        phone.get_by_role("button", name="Send a test").click()
        expect(phone.get_by_text("A test is on its way")).to_be_visible()

    receiver.deliver(browser.pushes[0], live_server.url)
    wanted = [["A test from Magranax", "/notices/preferences/"]]
    wait_until(lambda: receiver.shown() == wanted, "the notification", 20)

    phone.goto(live_server.url + "/account/")
    phone.get_by_role("button", name="Sign out").click()
    phone.wait_for_url(live_server.url + "/")
    wait_until(lambda: not phone.evaluate("name") and not receiver.shown(), "silence", 20)


@pytest.mark.parametrize(
    ("browser_is", "told"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "https://"),
        ("Object.defineProperty(navigator, 'userAgent', {value: 'iPhone'})", "Add to Home Screen"),
    ],
    ids=["plain HTTP", "an iPhone"],
)
def test_a_browser_that_cannot_have_notices_is_told_why(
    live_server, night, phone, browser_is, told
):
    phone.add_init_script(browser_is)
    sign_in(phone, live_server, night.ann.user)
    for path, card in ("/account/", "#app"), ("/notices/preferences/", "#push"):
        phone.goto(live_server.url + path)
        expect(phone.locator(f"{card} .note:visible")).to_contain_text(told)
        expect(phone.locator(f"{card} button:visible")).to_have_count(0)
