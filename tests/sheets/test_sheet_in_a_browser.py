from playwright.sync_api import expect

from campaign.models import OrderSheet
from tests.browser import assert_accessible, sign_in
from tests.cast import make_club
from tests.sheets.desk import hand_in, to_the_appraisal


def test_a_sheet_is_filled_in_on_a_phone_and_outlasts_a_reload(page, live_server):
    club = make_club(order_sheets=True, appraisal_every=1)
    club.play_until("sheet")
    to_the_appraisal(club)
    errors = []
    page.on("pageerror", errors.append)
    page.set_viewport_size({"width": 390, "height": 780})
    sign_in(page, live_server, club.ann.user)
    page.goto(live_server.url + club.campaign.get_absolute_url())
    page.get_by_role("link", name="Open my order sheet").click()
    expect(page.locator(".rank").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".wishes li")).to_have_count(0)
    page.locator('[data-hex="I-E4"]').click()
    expect(page.locator(".wishes li")).to_contain_text(["I-E4"])
    page.reload()
    expect(page.locator(".wishes li")).to_have_count(1)
    page.locator("#show-moves").click()
    expect(page.locator("#question")).to_contain_text("spaceport move")
    hand_in(club, 1, "I-E4")
    hand_in(club, 3)
    expect(page.locator("#hand-in")).to_contain_text("Yours is the last sheet")
    page.get_by_role("button", name="Hand in this sheet").click()
    expect(page.locator(".outcome[open]")).to_contain_text("Take over I-E4")
    assert OrderSheet.objects.get(army__number=2).sheet.hexes == ("I-E4",)
    assert not errors
