from playwright.sync_api import expect

from tests.browser import sign_in
from tests.cast import make_club
from tests.reports.table import set_battle
from tests.stories.test_stories import jpeg, tell


def test_a_photo_and_the_odds_lead_back_to_the_open_part_of_the_battle(page, live_server):
    club = make_club()
    club.play_until("attack")
    address = live_server.url + set_battle(club).url
    tell(club, club.ann, photos=jpeg(), caption="<b>The bridge")
    sign_in(page, live_server, club.ann.user)
    page.goto(f"{address}#stories")
    page.get_by_role("link", name="Photo 1 of battle 1").click()
    photo = page.get_by_role("dialog")
    expect(photo).to_contain_text("<b>The bridge")
    expect(photo.locator("img")).to_have_js_property("naturalWidth", 64)
    photo.get_by_role("button", name="Close").click()
    expect(photo).to_have_count(0)

    page.get_by_role("link", name="During").click()
    page.get_by_role("link", name="More odds").click()
    page.get_by_role("link", name="Back to The Test War").click()
    expect(page).to_have_url(f"{address}#during")
