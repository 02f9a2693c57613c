from playwright.sync_api import expect

from tests.browser import assert_accessible
from tests.cast import make_club
from tests.maps.test_editor_in_a_browser import place, press, visit


def test_a_gm_makes_a_tile_paints_it_and_generates_a_map(page, live_server, transactional_db):
    club = make_club()
    page.on("dialog", lambda dialog: dialog.accept())
    visit(page, live_server, club, "tiles")
    page.get_by_role("link", name="Add a tile").click()
    page.get_by_label("Name", exact=True).fill("hive")
    page.get_by_role("radio", name="trees", exact=True).check()
    page.get_by_label("Colour").fill("#4fc27a")
    press(page, "Add the tile")
    expect(page.get_by_text("already has a tile called “hive”")).to_be_visible()
    expect(page.get_by_role("radio", name="trees", exact=True)).to_be_checked()
    assert_accessible(page)
    page.get_by_label("Name", exact=True).fill("erase")  # also the name of a tool
    page.wait_for_timeout(1300)  # a button that has just appeared ignores taps
    press(page, "Add the tile")

    page.get_by_role("link", name="Map editor").click()
    page.get_by_role("radio", name="Erase").first.check()
    place(page, "E4").click()
    expect(place(page, "E4").locator("use")).to_have_attribute("href", "#tile-erase")
    press(page, "Save the map")
    expect(page.get_by_text("The map is saved.")).to_be_visible()
    tile = club.game.board.hexes["I-E4"].tile
    assert (tile.name, tile.icon, tile.colour) == ("erase", "trees", "#4fc27a")

    page.get_by_role("link", name="Generate").click()
    page.get_by_label("Armies").fill("8")
    page.get_by_label("Erases").select_option("Very many")
    press(page, "Another one")
    expect(page.get_by_text("Map 2")).to_be_visible()
    assert_accessible(page)
    shown = page.locator("[data-hex]").count()
    press(page, "Use this map")
    expect(page.get_by_text("The new map is saved.")).to_be_visible()
    assert club.campaign.hexes.count() == shown >= 200
    assert club.campaign.hexes.filter(tile="erase").count() > 30
