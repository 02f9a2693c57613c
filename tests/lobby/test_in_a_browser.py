from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in
from tests.cast import HOSTILE, PASSWORD, make_user


def test_a_gm_starts_a_campaign_and_a_newcomer_joins_on_a_phone(browser, live_server):
    gm = browser.new_page(service_workers="block")
    phone = browser.new_page(viewport={"width": 360, "height": 740}, service_workers="block")
    sign_in(gm, live_server, make_user("gm", can_start_campaigns=True))
    gm.goto(live_server.url)
    assert_accessible(gm)
    gm.get_by_role("link", name="Start a campaign").click()
    assert_accessible(gm)
    gm.get_by_label("Name of the campaign").fill("Winter War")
    gm.get_by_role("button", name="Create it").click()
    gm.get_by_role("link", name="Play an army yourself").click()
    gm.get_by_role("radio", name="Orks").check()
    gm.get_by_role("button", name="Play this army").click()

    phone.goto(gm.locator(".invite-link").inner_text())
    phone.get_by_role("link", name="Make an account").click()
    phone.locator("[name=username]").fill("ann")
    for field in phone.locator("[type=password]").all():
        field.fill(PASSWORD)
    phone.get_by_role("button", name="Make my account").click()
    expect(phone.get_by_label("Mark of Chaos")).to_be_hidden()
    phone.get_by_role("radio", name="Chaos").check()
    phone.get_by_label("Mark of Chaos").select_option("Khorne")
    phone.get_by_label("Army name").fill(HOSTILE)
    assert_accessible(phone)
    phone.get_by_role("button", name="Join the campaign").click()

    expect(gm.get_by_text("(Khorne) · ann")).to_be_visible(timeout=15_000)
    assert_accessible(gm)
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.get_by_role("button", name="Start the campaign").click()
    phone.wait_for_url("**/c/winter-war/")

    for path in ("standings/", "factions/", "factions/chaos/", "seats/2/", "rules/"):
        phone.goto(f"{live_server.url}/c/winter-war/{path}")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        assert_accessible(phone)
    gm.close()
    phone.close()


def test_a_long_army_name_leaves_the_standings_on_a_phones_screen(war, live_server, page):
    war.campaign.armies.filter(number=2).update(name="Waaagh" + "h" * 54)
    page.set_viewport_size({"width": 390, "height": 844})
    sign_in(page, live_server, war.ann.user)
    page.goto(f"{live_server}/c/{war.campaign.slug}/standings/")
    expect(page.get_by_role("columnheader", name="Secondary")).to_be_in_viewport(ratio=1)
    for path in ("seats/2/", "seats/2/orders/", "screen/"):
        page.goto(f"{live_server}/c/{war.campaign.slug}/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path
