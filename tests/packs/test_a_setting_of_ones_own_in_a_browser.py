"""A GM builds a setting from the blank pack, and three players fight over it for three nights.

The test moves the clock and fixes the dice. Every step of the GM's and every move is made on a
page. Before, during and after the season, every page is read for Magranax's words.
"""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from campaign.journal import history
from campaign.models import Campaign, WorldPicture
from tests.browser import assert_accessible, sign_in
from tests.cast import make_user
from tests.maps.pictures import picture_file
from tests.maps.test_editor_in_a_browser import place
from tests.maps.test_pictures_in_a_browser import drag, point
from tests.nights.club import london
from tests.nights.phones import PHONE, Phones, press
from tests.packs.reading import magranax_words

# Each kind's icon, its extra campaign points, and the hexes that are painted with it.
TILES = {
    "castle": ("castle", 3, ["B2", "E6"]),
    "village": ("house", 1, ["B5", "D3", "E2"]),
    "forest": ("trees", 0, ["C4", "C5", "D5"]),
}
FACTIONS = {"ann": "Wardens", "bob": "Reavers", "cat": "Witches"}
# Each night's day, its two players, and who wins.
NIGHTS = [(11, "ann", "bob", "ann"), (18, "bob", "cat", None), (25, "ann", "cat", "ann")]
PER_HEX, PER_GAME, PER_WIN = 1, 1, 20


@pytest.fixture
def phones(browser, live_server):
    with browser.new_page(**PHONE, timezone_id="Europe/London") as page:
        yield Phones(page, live_server.url, "border-war")


def test_a_gm_builds_a_setting_and_its_season_is_won_on_points(page, phones, live_server, time):
    time.now = london(3, 3, 9)
    page.set_viewport_size({"width": 1440, "height": 1200})
    page.on("dialog", lambda dialog: dialog.accept())
    page.on("pageerror", phones.errors.append)
    sign_in(page, live_server, make_user("gm", can_start_campaigns=True))

    start_from_the_blank_pack(page, live_server)
    assert magranax_words(campaign()) == []
    lay_a_grid_over_a_picture(page)
    make_three_tiles_and_paint_them(page)
    make_three_factions(page)
    make_wins_count(page)

    invite = page.locator(".invite-link").inner_text()
    for name, faction in FACTIONS.items():
        join(phones, live_server, invite, name, faction)
    page.reload()
    submit(page, "Start the campaign")
    page.goto("about:blank")
    for name in FACTIONS:
        phones.hand_in_sheet(name)

    for day, one, other, winner in NIGHTS:
        battle = come_and_be_paired(phones, time, day, one, other)
        if day == 18:
            assert magranax_words(campaign()) == []
        play(phones, battle, one, other, winner)
        time.runs_until(london(3, day + 1, 12))  # The turn closes at noon.
        if campaign().phase == "sheets":
            for name in FACTIONS:
                phones.hand_in_sheet(name)

    assert campaign().ended
    with phones.of("cat", f"{phones.map}chronicle/closing/") as closing:
        totals = {FACTIONS[name]: str(points_of(name)) for name in FACTIONS}
        expect(closing.get_by_role("main")).to_contain_text(
            f"won with {totals['Wardens']} campaign"
        )
        rows = closing.locator(".points-table tbody tr")
        expect(rows.first).to_contain_text("Wardens")
        for faction, total in totals.items():
            expect(rows.filter(has_text=faction).locator(".total")).to_have_text(total)
    assert magranax_words(campaign()) == []
    assert history.mismatches(campaign()) == []
    assert phones.errors == []


def start_from_the_blank_pack(page, live_server):
    page.goto(live_server.url)
    follow(page, "Start a campaign")
    page.get_by_label("Name of the campaign").fill("Border War")
    page.get_by_label("How many people").fill("3")
    page.get_by_label("A blank setting").check()
    page.get_by_label("How many nights").fill("3")
    page.get_by_label("First night").fill("2031-03-11")
    page.get_by_label("Time zone").select_option("Europe/London")
    expect(page.get_by_role("combobox", name="Rule set")).to_have_value("")
    assert_accessible(page)
    submit(page, "Create it")
    assert_accessible(page)
    Campaign.objects.update(secret="the same dice on every run")


def lay_a_grid_over_a_picture(page):
    follow(page, "Add your map picture")
    file = {"name": "border.png", "mimeType": "image/png", "buffer": picture_file("busy")}
    page.get_by_label("Picture", exact=True).set_input_files(file)
    submit(page, "Upload the picture")
    page.get_by_label("Hexes across").fill("12")
    frame, pin = page.locator("#placing"), page.locator(".pin.first")
    pin.hover()  # which waits until the pin is in view and still
    drag(page, point(pin), point(frame, 0.1, 0.15))
    page.get_by_label("Cover the picture").check()
    submit(page, "Save the grid")
    grid = WorldPicture.objects.get()
    assert (grid.across, grid.left, grid.top) == pytest.approx((12, 10, 15), abs=0.5)


def make_three_tiles_and_paint_them(page):
    back_to_the_set_up(page)
    follow(page, "Make your tiles")
    for name, (icon, points, _) in TILES.items():
        follow(page, "Add a tile")
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_role("radio", name=icon, exact=True).check()
        page.get_by_label("Campaign points").fill(str(points))
        submit(page, "Add the tile")
    follow(page, "Map editor")
    for name, (*_, hexes) in TILES.items():
        page.get_by_role("radio", name=name).check()
        for hex in hexes:
            place(page, hex).click()
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_text("The map is saved.")).to_be_visible()
    assert campaign().hexes.exclude(tile="plain").count() == 8


def make_three_factions(page):
    back_to_the_set_up(page)
    follow(page, "Add a faction")
    for faction in FACTIONS.values():
        page.get_by_label("Name", exact=True).fill(faction)
        submit(page, "Save and add another")


def make_wins_count(page):
    back_to_the_set_up(page)
    follow(page, "Choose the rules")
    page.locator("summary", has_text="The campaign is won by").click()
    page.get_by_label("The campaign is won by").select_option("Campaign points")
    page.get_by_label("Campaign points for each win").fill(str(PER_WIN))
    submit(page, "Save")
    back_to_the_set_up(page)


def join(phones, live_server, invite, name, faction):
    with phones.of(name, "/") as page:
        sign_in(page, live_server, make_user(name))
        page.goto(live_server.url + invite[invite.index("/join/") :])
        page.get_by_role("radio", name=faction).check()
        press(page, "Join the campaign")


def come_and_be_paired(phones, time, day, *names):
    time.runs_until(london(3, day - 3))
    for name in names:
        phones.say(name, "I’m coming")
    time.runs_until(london(3, day, 19))
    return campaign().attacks.get(stage="declared")


def play(phones, battle, one, other, winner):
    attacker = campaign().people.get(battle.attackers[0]).name
    score = (6, 6) if winner is None else (7, 5) if winner == attacker else (5, 7)
    phones.report(one, battle, score)
    phones.accept(other)


def points_of(name):
    """Worked out from the nights above and the map as it ended."""
    army = campaign().members.get(name=name).army
    held = campaign().hexes.filter(owner=army.number).values_list("tile", flat=True)
    extra = sum(TILES[tile][1] for tile in held if tile in TILES)
    games = sum(name in (one, other) for _, one, other, _ in NIGHTS)
    wins = sum(name == winner for *_, winner in NIGHTS)
    return len(held) * PER_HEX + extra + games * PER_GAME + wins * PER_WIN


def campaign():
    return Campaign.objects.get()


def follow(page, link):
    with page.expect_event("load"):
        page.get_by_role("link", name=link).click()


def submit(page, button):
    with page.expect_event("load"):
        page.get_by_role("button", name=button).first.click()


def back_to_the_set_up(page):
    page.goto(urljoin(page.url, "/c/border-war/setup/"))
