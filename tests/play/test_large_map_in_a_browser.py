from playwright.sync_api import expect

from benchmarks.wars import larger_board
from campaign import journal
from tests.cast import make_club
from tests.play.pages import orks_to_attack
from tests.play.test_map_in_a_browser import hex, visit


def test_a_large_map_is_drawn_in_full_where_it_is_looked_at_closely(
    page, live_server, transactional_db
):
    club = make_club(board=larger_board(7))
    club.play_until("deploy")
    visit(page, live_server, club, club.gm)
    first = page.locator("[data-hex]").first
    expect(first).to_be_visible()
    expect(first.locator("text")).to_be_hidden()

    page.locator(".viewport").focus()
    for key in ("PageUp", "PageDown", "+", "+", "+"):
        page.keyboard.press(key)
    far = page.locator("[data-hex]").last.get_attribute("data-hex")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".cursor text")).to_be_visible()
    expect(hex(page, far)).to_be_hidden()

    first.evaluate("hex => (hex.isOld = true)")
    with journal.editing(club.campaign, club.gm):
        club.campaign.hexes.filter(code=far).update(owner=1)
    expect(hex(page, far)).to_have_attribute("data-owner", "1")
    assert first.evaluate("hex => hex.isOld")
    page.keyboard.press("0")
    expect(hex(page, far)).to_be_visible()


def test_the_map_is_drawn_without_scripts(new_context, live_server, transactional_db):
    club = make_club()
    club.play_until("deploy")
    page = visit(new_context(java_script_enabled=False).new_page(), live_server, club, club.gm)
    assert hex(page, "I-E5").is_visible()


def test_a_hex_is_picked_from_the_list_without_scripts(new_context, live_server, transactional_db):
    club = orks_to_attack(make_club())
    page = visit(new_context(java_script_enabled=False).new_page(), live_server, club, club.ann)
    page.get_by_text("Pick from a list").click()
    page.locator("#listed").select_option("I-D4")
    page.locator("#pick-listed").click()
    expect(page.locator("#question")).to_have_text("Attack the city at I-D4?")
