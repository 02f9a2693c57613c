from playwright.sync_api import expect

from campaign.engine.battle.reports import Confirm
from campaign.engine.nights.challenges import Challenge
from tests.browser import assert_accessible, sign_in
from tests.cast import make_teams
from tests.reports.table import ORKS, TAU
from tests.rosters.club_nights import open_the_first_night


def test_a_game_goes_from_the_form_to_its_claim_on_a_phone(page, live_server):
    club = make_teams(by_nights=True)
    open_the_first_night(club)
    errors = []
    page.on("pageerror", errors.append)
    page.set_viewport_size({"width": 390, "height": 844})
    sign_in(page, live_server, club.bob.user)
    page.goto(live_server.url + club.campaign.get_absolute_url())
    club.do(Challenge(ORKS, [club.person("amy").number], [club.bob.number], TAU))
    expect(page.get_by_text("You are challenged by amy")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="We just played").click()
    page.get_by_label("Opponent").select_option(label="ann (Orks)")
    page.get_by_role("spinbutton", name="bob").fill("10")
    page.get_by_role("spinbutton", name="ann").fill("5")
    page.get_by_role("radio", name="bob").check()
    page.get_by_text("Partners").click()
    page.get_by_role("checkbox", name="ben").check()
    expect(page.get_by_role("spinbutton", name="bob and ben")).to_have_value("10")
    page.get_by_label("Hex").select_option("I-E5")
    assert_accessible(page)
    page.get_by_role("button", name="Send the result").click()
    expect(page.get_by_text("You won 10–5, a major victory")).to_be_visible()

    club.do(Confirm(ORKS, 1))
    expect(page.locator("#question")).to_have_text("Claim 1 hex on Magranax I")
    assert not errors
