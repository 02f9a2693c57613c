import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in
from tests.cast import HOSTILE, make_club


@pytest.fixture
def club(transactional_db):
    return make_club()


def visit(page, live_server, club, route):
    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + reverse(route, args=[club.campaign.slug]))


def place(page, name):
    return page.locator(f'[data-place="{name}"]')


def press(page, label):
    page.get_by_role("button", name=label).click()


def test_a_gm_draws_a_world_and_loses_nothing_when_a_save_is_refused(page, live_server, club):
    visit(page, live_server, club, "map-editor")
    page.get_by_label("Size of the new world").select_option("7 hexes")
    press(page, "Add a world")
    page.get_by_label("World’s name").fill(HOSTILE)
    page.get_by_label("Code").fill("ii")

    page.get_by_role("radio", name="Hive").check()
    place(page, "B3").hover()
    page.mouse.down()
    place(page, "B4").hover()
    page.mouse.up()
    page.get_by_label("Name", exact=True).fill("Spire")
    page.get_by_role("radio", name="Erase").check()
    place(page, "A2").click()
    place(page, "A3").click()
    press(page, "Undo")
    press(page, "Undo")
    press(page, "Redo")

    page.get_by_role("radio", name="Master").check()
    page.get_by_role("application").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    press(page, "Save the map")
    expect(page.get_by_role("alert")).to_contain_text("2 worlds have the code “II”")
    assert_accessible(page)

    page.get_by_label("Code").fill("k")
    press(page, "Save the map")
    expect(page.get_by_text("The map is saved.")).to_be_visible()
    expect(page.get_by_label("World’s name")).to_have_value(HOSTILE)
    drawn = club.campaign.hexes.filter(world__code="K").values_list(
        "code", "tile", "points", "name"
    )
    assert sorted(drawn) == [
        ("K-A3", "plain", 500, ""),
        ("K-B1", "plain", 500, ""),
        ("K-B2", "plain", 500, ""),
        ("K-B3", "hive", 1500, ""),
        ("K-B4", "hive", 1500, "Spire"),
        ("K-C2", "master", 2000, ""),
        ("K-C3", "plain", 500, ""),
    ]


@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 390, "height": 844})
def test_on_a_phone_a_tap_paints_and_making_room_keeps_the_shape(page, live_server, club):
    def touching(world):
        hexes = club.game.board.worlds[world].hexes
        return [sorted(map(hexes.index, hex.neighbours)) for hex in hexes]

    before = touching("A")
    visit(page, live_server, club, "map-editor")
    press(page, "Remove this world")
    page.get_by_role("radio", name="Tathrun").tap()
    page.get_by_role("radio", name="City").tap()
    place(page, "A1").tap()
    page.get_by_role("radio", name="Annaria").tap()
    press(page, "Make room above")
    press(page, "Save the map")
    expect(page.get_by_text("Magranax I will be removed.")).to_be_visible()
    press(page, "Save the map")
    expect(page.get_by_text("cannot be met on this map")).to_be_visible()
    board = club.game.board
    assert ("I" in board.worlds, board.hexes["T-A1"].tile.slug) == (False, "city")
    assert (board.worlds["A"].hexes[0].row, touching("A")) == (1, before)


def test_a_map_is_drawn_from_nothing_by_keyboard_alone(page, live_server, club):
    def tab_to(selector, key="Tab"):
        for _ in range(40):
            page.keyboard.press(key)
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"{selector} is not reached.")

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    visit(page, live_server, club, "map-editor")
    tab_to("[name=shown]")
    keys("ArrowRight")
    expect(page.get_by_label("Code")).to_have_value("II")
    keys("Tab")  # however many worlds there are, they are one stop
    expect(page.get_by_role("radio", name="Select")).to_be_focused()
    tab_to("[name=size]")
    keys("Home")
    tab_to("[name=afresh]")
    keys("Enter")
    page.keyboard.type("Ka")
    tab_to("[name=tool]", "Shift+Tab")
    keys("ArrowRight", "ArrowRight")
    tab_to("#frame")
    keys("ArrowRight", "Enter", "ArrowDown", "Enter", "ArrowDown", "Enter", "Control+z")
    expect(page.locator("#frame .hex")).to_have_count(3)
    tab_to("[name=save]", "Shift+Tab")
    keys("Enter")
    expect(page.get_by_text("Magranax I will be removed.")).to_be_visible()
    expect(page.locator("[name=save]")).to_be_enabled()  # it waits out a double tap
    tab_to("[name=save]", "Shift+Tab")
    keys("Enter")
    expect(page.get_by_text("The map is saved.")).to_be_visible()
    assert sorted(club.campaign.hexes.values_list("world__name", "code", "tile")) == [
        ("Ka", "W1-A1", "plain"),
        ("Ka", "W1-A2", "hive"),
        ("Ka", "W1-B2", "hive"),
    ]


def test_a_gm_previews_a_paper_campaign_and_takes_it(page, live_server, club):
    visit(page, live_server, club, "map-import")
    assert_accessible(page)
    text = "world;kind;code;hex;tile;points;owner\nKa;moon;K;A1;H;1.500;Dark Eldar"
    file = {"name": "map.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
    page.get_by_label("Map file").set_input_files(file)
    press(page, "Preview")
    expect(page.get_by_text("New army", exact=True)).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Play carries on at turn").fill("5")
    press(page, "Use this map")
    expect(page.get_by_text("The map is imported.")).to_be_visible()
    game = club.game
    assert game.armies[game.board.hexes["K-A1"].owner].name == "Dark Eldar"
    assert game.settings.first_turn == 5
