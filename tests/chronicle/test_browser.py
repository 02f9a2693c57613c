import re

from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in


def test_the_timelapse_plays_and_the_screen_keeps_up(transactional_db, fought, live_server, page):
    sign_in(page, live_server, fought.ann.user)
    address = f"{live_server.url}/c/{fought.campaign.slug}"
    page.goto(f"{address}/chronicle/timelapse/")
    assert_accessible(page)
    page.get_by_role("slider").press("Home")
    expect(page.locator("[data-owner]")).to_have_count(0)
    page.get_by_role("button", name="Play").click()
    expect(page).to_have_url(re.compile(f"/timelapse/{fought.campaign.last_entry}/$"))
    expect(page.locator("[data-owner]")).to_have_count(15)

    page.goto(f"{address}/screen/")
    assert_accessible(page)
    fought.play_until(lambda game: game.turn == 2)
    expect(page.get_by_text("Turn 2", exact=True).last).to_be_visible()
