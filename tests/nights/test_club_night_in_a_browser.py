"""An evening at the club, on a phone."""

import pytest
from playwright.sync_api import expect

from campaign.nights import running
from tests.browser import assert_accessible, sign_in
from tests.nights.club import come, london, schedule, season_club
from tests.notices.moves import url

pytestmark = pytest.mark.browser


def test_the_plan_follows_the_evening_and_keeps_the_gms_ticks(page, live_server, time):
    club = season_club(time)
    page.set_viewport_size({"width": 390, "height": 844})
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + url(club, "club-night"))
    come(club, "ann")
    expect(page.get_by_role("checkbox", name="ann")).to_be_checked()

    page.get_by_role("checkbox", name="bob").check()
    come(club, "gm")
    running.pair_now(club.campaign, club.gm, 1)
    expect(page.locator("#night")).to_contain_text("Table 1")
    expect(page.get_by_role("checkbox", name="bob")).to_be_checked()

    time.now = london(3, 18, 19, 20)
    sign_in(page, live_server, club.gm.user)
    page.get_by_role("button", name="Save who is coming").dblclick()
    expect(page.locator("#night")).to_contain_text("bob has a bye")
    assert_accessible(page)
    page.get_by_role("button", name="ann has not come").click()
    expect(page.locator("#own")).to_contain_text("bob")

    page.get_by_role("link", name="Close the turn").click()
    page.get_by_role("button", name="Close turn 1").click()
    expect(page.locator("#date")).to_contain_text("Tuesday 25 March")
    assert schedule(club).turn == 2
