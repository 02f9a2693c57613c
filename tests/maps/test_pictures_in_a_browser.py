import pytest
from playwright.sync_api import expect

from campaign.models import WorldPicture
from tests.browser import assert_accessible, sign_in
from tests.cast import make_club
from tests.maps.pictures import give_picture, page_of, picture_file, save_grid
from tests.maps.test_editor_in_a_browser import place, press


@pytest.fixture
def club(transactional_db):
    return make_club()


def point(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def numbers(page):
    names = ("across", "left", "top")
    return pytest.approx([float(page.locator(f"#id_{n}").input_value()) for n in names], abs=0.3)


def test_a_gm_lays_a_grid_over_a_picture_and_paints_on_it(page, live_server, club):
    def send(data):
        file = {"name": "ours.png", "mimeType": "image/png", "buffer": data}
        page.get_by_label("Picture", exact=True).set_input_files(file)
        press(page, "Upload the picture")

    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + page_of(club, "T"))
    send(picture_file())
    expect(page.get_by_text("The picture is added.")).to_be_visible()
    page.wait_for_timeout(1300)  # a button that has just appeared ignores taps
    send(b"not a picture")
    expect(page.get_by_text("ours.png was not added.")).to_be_visible()
    assert_accessible(page)

    frame, first = page.locator("#placing"), page.locator(".pin.first")
    page.get_by_label("Flat-topped").check()
    page.get_by_label("Hexes across").fill("8")
    frame.scroll_into_view_if_needed()
    drag(page, point(first), point(frame, 0.1, 0.2))
    assert numbers(page) == [8, 10, 20]
    (x, y), (to_x, to_y) = point(frame, 0.1, 0.2), point(page.locator(".handle"))
    drag(page, (to_x, to_y), ((x + to_x) / 2, (y + to_y) / 2))
    assert numbers(page) == [16, 10, 20]
    frame.press("Shift+ArrowUp")
    page.get_by_label("Cover the picture").check()
    room = page.locator("#covered").inner_text().split()[-2]
    press(page, "Save and paint")
    expect(page.get_by_text(f"The world has {room} hexes more.")).to_be_visible()

    page.get_by_role("radio", name="Hive").check()
    place(page, "C4").click()
    page.get_by_role("application").press("ArrowRight")
    expect(page.locator("#hex-id")).to_have_text("T-D4")
    press(page, "Room on the left")
    press(page, "Save the map")
    expect(page.get_by_text("The map is saved.")).to_be_visible()
    assert club.campaign.hexes.get(code="T-D4").tile == "hive"
    # Two columns of sixteen from A1, and three hexes down, each 52/45 of a column's width.
    spot = point(page.locator("#frame image"), 0.1 + 2 / 16, 0.18 + 3 * 52 / 45 / 12)
    assert point(place(page, "D4").locator("path")) == pytest.approx(spot, abs=5)


@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 390, "height": 844})
def test_on_a_phone_two_fingers_move_and_size_the_grid(page, live_server, club):
    give_picture(club, "T")
    save_grid(club, "T", left=30, top=40)
    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + page_of(club, "T"))
    frame, browser = page.locator("#placing"), page.context.new_cdp_session(page)
    frame.scroll_into_view_if_needed()
    for kind, fingers in [("Start", (0.4, 0.6)), ("Move", (0.3, 0.7)), ("End", ())]:
        points = [dict(zip("xy", point(frame, at), strict=True)) for at in fingers]
        browser.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    press(page, "Save the grid")
    expect(page.get_by_text("The grid is saved.")).to_be_visible()
    row = WorldPicture.objects.get()
    assert (row.across, row.left, row.top) == pytest.approx((5, 10, 30), abs=0.5)


def test_a_hex_shows_its_name_once_the_map_is_zoomed_in(page, live_server, club):
    club.play_until("attack")
    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + club.campaign.get_absolute_url())
    name = page.locator('[data-hex="I-E5"] text', has_text="Central Hive")
    expect(name).to_be_hidden()
    page.locator('[data-hex="I-E5"]').hover()
    page.mouse.wheel(0, -600)
    expect(name).to_be_visible()
