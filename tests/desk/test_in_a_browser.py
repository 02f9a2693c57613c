from playwright.sync_api import expect

from campaign.engine.battle.reports import Dispute
from tests.browser import assert_accessible, sign_in
from tests.desk.forms import admin_url, at, last_entry, list_url


def test_a_gm_works_the_desk_and_the_panel_on_a_phone(new_context, live_server, war):
    war.play_until("confirm")
    row = war.waiting("confirm")
    war.do(Dispute(row.army_number, row.attack))
    page = new_context(viewport={"width": 390, "height": 800}).new_page()
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    sign_in(page, live_server, war.gm.user)

    def visit(url):
        page.goto(live_server.url + url)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, url

    for url in (at(war, "desk"), at(war, "armies"), list_url(war, "artifact")):
        visit(url)

    visit(at(war, "correct", "hex"))
    page.locator('[data-hex="I-E5"]').click()
    page.get_by_label("Owner").select_option("Orks")
    page.get_by_label("Defences").fill("2")
    page.get_by_label("Reason").fill("Won on paper")
    page.get_by_role("button", name="Make the correction").click()
    expect(page.get_by_role("heading", name="GM tools")).to_be_visible()
    assert (war.game.hex("I-E5").owner, war.game.hex("I-E5").held) == (2, 2)

    visit(at(war, "correct", "hex"))
    page.locator('[data-hex="I-E5"]').click()
    expect(page.get_by_text("held by Orks. Defences: 2.")).to_be_visible()

    visit(admin_url(war, "objective", "orks", "secondary"))
    first = page.locator(".condition").first
    expect(first.get_by_label("Better endings")).to_be_hidden()
    first.get_by_label("The army must").select_option("Take a number of souls")
    expect(first.get_by_label("Tile")).to_be_hidden()
    first.get_by_label("How many").fill("50")
    first.get_by_label("Better endings").fill("100 150")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("cell", name="Take 50 souls (better at 100, 150)")).to_be_visible()

    page.goto(live_server.url + admin_url(war, "faction", "orks"))
    page.get_by_label("Strategy rating").fill("5")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("heading", name="Factions")).to_be_visible()
    assert last_entry(war).note == "Changed the faction Orks: strategy rating from 3 to 5."
    assert errors == []
