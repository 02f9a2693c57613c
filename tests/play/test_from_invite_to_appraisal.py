"""The product's main job, in two browsers at once: a desktop and a phone."""

from playwright.sync_api import expect

from campaign import engine
from campaign.data.presets import AS_WRITTEN
from campaign.journal import store
from campaign.lobby.creating import create_campaign
from tests.browser import assert_accessible, sign_in
from tests.cast import HOSTILE, PASSWORD, make_user

DEPLOYMENTS = {1: "I-E1 I-E2 I-E3 I-D2 I-F1", 2: "I-E8 I-E7 I-E6 I-E9 I-D7"}


def join(page, invite, name, faction, army):
    page.goto(invite)
    page.get_by_role("link", name="Make an account").click()
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    page.get_by_role("radio", name=faction, exact=True).check()
    page.locator("[name=name]").fill(army)
    page.get_by_role("button", name="Join the campaign").click()
    expect(page.locator("#messages")).to_contain_text(f"{army} has joined")


def hex(page, code):
    return page.locator(f'[data-hex="{code}"]')


class Table:
    def __init__(self, campaign, pages):
        self.campaign, self.pages = campaign, pages
        self.fought = False

    def next_decision(self):
        self.campaign.refresh_from_db()
        return engine.pending(store.load(self.campaign))[0]

    def answer(self, decision):
        page = self.pages[decision.army]
        row = self.campaign.waiting.get(kind=decision.kind, army_number=decision.army)
        if not decision.on_map:
            return self.at_the_battle(page, decision)
        # No reload: the other player's move has to arrive by itself.
        panel = page.locator("#panel")
        expect(panel).to_have_attribute("data-waiting", str(row.number))
        self.on_the_map(page, decision)
        expect(panel).not_to_have_attribute("data-waiting", str(row.number))

    def on_the_map(self, page, decision):
        match decision.kind:
            case "position":
                return page.get_by_role("button", name="1st").click()
            case "deploy":
                for code in DEPLOYMENTS[decision.army].split():
                    hex(page, code).click()
            case "attack" if decision.army == 1 and not self.fought:
                hex(page, "I-E6").click()
                self.fought = True
            case "claim":
                hex(page, "I-E5").click()
            case "takeover":
                expect(page.locator("[aria-current=step]")).to_have_text("Takeovers")
                expect(page.locator("#move .die.hit").first).to_be_attached()
                assert_accessible(page)
                page.get_by_role("button", name="Suggest").click()
            case _:
                return page.locator("#decline").click()
        page.locator("#send").click()

    def at_the_battle(self, page, decision):
        page.get_by_role("link", name="Open battle 1").click()
        if decision.kind == "report":
            page.get_by_role("link", name="After").click()
            page.locator("[name=attacker]").fill("9")
            page.locator("[name=defender]").fill("4")
            page.get_by_role("button", name="Report the result").click()
            expect(page.get_by_text("Amend your report")).to_be_visible()
        else:
            page.get_by_role("button", name="Accept the result").click()
            expect(page.get_by_role("link", name="See the map")).to_be_visible()
        page.get_by_role("link", name="Map", exact=True).click()


def test_two_players_go_from_the_invite_link_through_the_first_appraisal(
    new_context, live_server, transactional_db
):
    gm = make_user("gm", can_start_campaigns=True)
    campaign = create_campaign("Two Armies", AS_WRITTEN, gm, secret="test")
    address = live_server.url + campaign.get_absolute_url()
    desk, ann = new_context().new_page(), new_context().new_page()
    bob = new_context(viewport={"width": 360, "height": 700}, has_touch=True).new_page()

    invite = f"{live_server.url}/join/{campaign.invite}/"
    join(ann, invite, "ann", "Orks", "Da Boyz")
    join(bob, invite, "bob", "Tau", HOSTILE)
    ann.on("dialog", lambda dialog: dialog.accept())  # she uses only one of her claims
    ann.goto(address)
    bob.goto(address)
    sign_in(desk, live_server, gm)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.goto(f"{address}setup/")
    desk.get_by_role("button", name="Start the campaign").click()
    desk.wait_for_url(address)
    desk.close()

    table, met = Table(campaign, {1: ann, 2: bob}), []
    while (decision := table.next_decision()) and campaign.turn < 4:
        met.append(decision.kind)
        table.answer(decision)

    assert {
        "report",
        "confirm",
        "claim",
        "takeover",
    } <= set(met)
    for page in (ann, bob):
        expect(page.locator("#turn")).to_contain_text("Turn 4")
        for won in ("I-E6", "I-E5"):
            expect(hex(page, won)).to_have_attribute("data-owner", "1")
    # Five deployed, one won and one claimed: the rest are takeovers.
    assert ann.locator('[data-owner="1"]').count() > 7
