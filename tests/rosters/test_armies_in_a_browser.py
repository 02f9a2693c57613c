import re

from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in
from tests.cast import make_club, make_teams
from tests.desk.forms import at
from tests.reports.table import ORKS, TAU, set_battle
from tests.rosters.barracks import field, recruit, settle
from tests.rosters.club_nights import arrange, open_the_first_night
from tests.rosters.lists import as_rosz


def test_the_armies_keep_to_one_row_on_a_phone_with_the_one_shown_in_view(page, live_server):
    club = make_club(rosters=True, public=True)
    club.add_army("chaos", "red", name="The Host of the Ninth Black Sun")
    page.set_viewport_size({"width": 390, "height": 740})
    page.goto(live_server.url + at(club, "roster", 4))
    tabs = page.get_by_role("navigation", name="Armies").get_by_role("link")
    expect(tabs.last).to_be_in_viewport(ratio=0.99)
    assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_list_is_imported_fielded_and_earns_a_reward_on_a_phone(page, live_server):
    club = make_club(rosters=True)
    club.play_until("attack")
    battle, errors = set_battle(club), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: dialog.accept())
    page.set_viewport_size({"width": 390, "height": 740})

    def press(name, role="button"):
        """Each page is checked as it is left."""
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role(role, name=name).first.click()
        expect(page.locator("button[aria-busy]")).to_have_count(0, timeout=30_000)
        page.wait_for_load_state()

    sign_in(page, live_server, club.ann.user)
    page.goto(live_server.url + at(club, "my-roster"))
    press("Import a list", "link")
    upload = {"name": "list.rosz", "mimeType": "application/zip", "buffer": as_rosz()}
    page.get_by_label("Your army list").set_input_files(upload)
    press("Preview it")
    page.get_by_role("group", name="Bikers").get_by_label("Role").select_option("Elites")
    press("Import these units")
    expect(page.locator("main")).to_contain_text("4 units, 505 points")
    press("Add a unit", "link")
    assert_accessible(page)

    page.goto(live_server.url + battle.url)
    page.get_by_role("checkbox", name="Mob").check()
    page.get_by_role("checkbox", name="Wagon").check()
    expect(page.locator(".tally")).to_contain_text("325 of")
    expect(page.locator(".tally")).to_contain_text("Support: 1 picked, 0 allowed (Wagon)")
    press("Hand in the roster")
    expect(page.locator("#rosters")).to_contain_text("Handed in")
    field(battle, TAU, recruit(club, TAU, "Firing line"))
    expect(page.locator("#rosters")).to_contain_text("Firing line", timeout=15_000)
    settle(battle)
    expect(page.locator("#rosters")).to_contain_text("+3")

    press("Enter losses and XP", "link")
    mob = page.get_by_role("group", name="Mob")
    mob.get_by_role("button", name="Wiped out").click()
    expect(mob.get_by_label("left of 20")).to_have_value("0")
    mob.get_by_label("left of 20").fill("20")
    mob.get_by_role("button", name="One fewer").click(click_count=3)
    mob.get_by_text("What it did").click()
    mob.get_by_label("No Quarter").check()
    press("Save losses and XP")
    page.locator("#rosters").get_by_role("link", name="Mob").click()
    expect(page.locator(".vitals")).to_contain_text("17/20")
    press("Buy Stubborn for 10 XP")  # Ready 1, Noble 2, Victory 2, No Quarter 5
    expect(page.locator("main")).to_contain_text("Bought for 10 XP")

    more = [recruit(club, ORKS, f"Mob {n}", equipment="Axes and pistols") for n in range(36)]
    for count in (10, 36):
        field(battle, ORKS, *club.campaign.units.all()[:4], *more[:count])
        page.goto(live_server.url + at(club, "battle-roster", battle.number, ORKS))
        expect(page.locator("tbody tr")).to_have_count(4 + count)
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1
    assert_accessible(page)
    assert errors == []


def test_a_pasted_list_is_corrected_on_a_phone_and_another_list_starts_afresh(page, live_server):
    club = make_club(rosters=True)
    page.set_viewport_size({"width": 390, "height": 740})
    sign_in(page, live_server, club.ann.user)

    def preview(text):
        page.goto(live_server.url + at(club, "roster-import", ORKS))
        page.get_by_label("Paste your list").fill(text)
        page.get_by_role("button", name="Preview it").click()
        expect(page.get_by_role("heading", name="Check the army list")).to_be_visible()
        return page.get_by_label("Models").first

    preview("Troops\n20x Mob (170 pts)").fill("12")
    models = preview("Fast Attack\n3x Bikes (75 pts)\n5x Jets (90 pts)")
    expect(models).to_have_value("3")
    models.fill("4")
    page.get_by_label("Role for these 2 units").select_option("Elites")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Import these units").click()
    expect(page.locator("main")).to_contain_text("Imported 2 units, worth 165 points")
    units = club.campaign.units.values_list("role", "full_strength")
    assert list(units) == [("elites", 4), ("elites", 5)]


def test_a_partner_agrees_a_size_and_picks_against_the_sides_total_on_a_phone(page, live_server):
    club = make_teams(rosters=True, by_nights=True, game_size="agreed")
    open_the_first_night(club)
    battle, amy = arrange(club, "bob ben", "ann amy"), club.person("amy")
    recruit(club, amy, "Grots", points=300)
    field(battle, club.ann, recruit(club, club.ann, "Mob", points=800))
    page.set_viewport_size({"width": 390, "height": 740})
    sign_in(page, live_server, amy.user)
    page.goto(live_server.url + battle.url)
    page.get_by_label("Points for each side").fill("1000")
    page.get_by_role("button", name="Set the size").click()
    expect(page.locator("#briefing")).to_contain_text("The size that the players agreed: 1,000")
    page.get_by_role("checkbox", name="Grots").check()
    expect(page.locator(".tally")).to_contain_text("1,100 picked, 1,000 allowed")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
