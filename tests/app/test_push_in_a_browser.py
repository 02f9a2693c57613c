"""The browser's own subscribing is replaced, since it would call its maker's push service."""

import json

import pytest
from playwright.sync_api import expect

from campaign.notices import push
from tests.browser import assert_accessible, sign_in
from tests.notices.push_service import PushService, decoded
from tests.processes import wait_until

SUBSCRIBING = """(({ endpoint, ...keys }) => {
    const subscription = {
        endpoint,
        toJSON: () => ({ endpoint, keys }),
        unsubscribe: async () => (window.name = ""),
    };
    PushManager.prototype.getSubscription = async () => (window.name ? subscription : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        window.name = JSON.stringify([...applicationServerKey]);
        return subscription;
    };
})"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(
    ({ title, data }) => [title, data])"""


@pytest.mark.browser_context_args(service_workers="allow", permissions=["notifications"])
def test_notices_are_turned_on_shown_and_ended_by_signing_out(live_server, night, phone, settings):
    with PushService() as service:
        settings.PUSH_PREFIXES, browser = [service.prefix], service.new_browser()
        phone.add_init_script(f"{SUBSCRIBING}({json.dumps(browser.subscription)})")
        tools, workers = phone.context.new_cdp_session(phone), []
        tools.on("ServiceWorker.workerRegistrationUpdated", workers.append)
        tools.send("ServiceWorker.enable")
        sign_in(phone, live_server, night.ann.user)
        phone.goto(live_server.url + "/notices/")
        phone.get_by_role("link", name="Phone, mail and Discord").click()
        phone.get_by_role("button", name="Turn on notices on this device").click()
        expect(phone.get_by_text("This device", exact=True)).to_be_visible()
        assert bytes(json.loads(phone.evaluate("name"))) == decoded(push.key_for_browsers())
        assert_accessible(phone)
        phone.get_by_role("button", name="Send a test").click()
        expect(phone.get_by_text("A test is on its way")).to_be_visible()

    said = {name: getattr(browser.pushes[0], name) for name in ("title", "body", "path", "tag")}
    worker = next(each for event in workers for each in event["registrations"])["registrationId"]
    delivery = {"origin": live_server.url, "registrationId": worker, "data": json.dumps(said)}
    tools.send("ServiceWorker.deliverPushMessage", delivery)
    wanted = [["A test from Magranax", "/notices/preferences/"]]
    wait_until(lambda: phone.evaluate(SHOWN) == wanted, "the notification", 20)

    phone.goto(live_server.url + "/account/")
    phone.get_by_role("button", name="Sign out").click()
    phone.wait_for_url(live_server.url + "/")
    wait_until(lambda: not phone.evaluate("name") and not phone.evaluate(SHOWN), "silence", 20)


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
