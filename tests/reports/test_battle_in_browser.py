from django.urls import reverse
from playwright.sync_api import expect

from campaign.engine.battle.loans import OfferLoan
from campaign.engine.state.factions import Role
from tests.browser import assert_accessible, sign_in
from tests.cast import HOSTILE, make_club
from tests.reports.table import GUARD, ORKS, TAU, give, set_battle, tiles
from tests.rosters.barracks import recruit


def test_a_report_arrives_without_wiping_typing_and_is_disputed_amended_and_accepted(
    page, live_server
):
    club = make_club()
    club.play_until("attack")
    battle = set_battle(club, ORKS, TAU)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_viewport_size({"width": 360, "height": 740})
    sign_in(page, live_server, club.bob.user)
    for route in ("battles", "club-night", "allies"):
        page.goto(live_server.url + reverse(route, args=[club.campaign.slug]))
        assert_accessible(page)
    page.goto(live_server.url + battle.url)
    page.get_by_role("button", name="Roll for both").click()
    expect(page.locator("#rolls .die").first).to_be_visible()
    page.get_by_role("link", name="During").click()
    page.get_by_label(f"Models of {HOSTILE}").fill("0")
    expect(page.locator("#break-points .errorlist")).to_be_visible()
    page.get_by_label(f"Models of {HOSTILE}").fill("40")
    expect(page.locator("#break-points")).to_contain_text("breaks with 10 left")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("link", name="The game is over").click()
    page.get_by_label("Comment (optional)").fill("Half a thought")
    battle.report(9, 0)
    expect(page.locator("#status")).to_contain_text("Total slaughter for Orks, 9–0")
    expect(page.get_by_label("Comment (optional)")).to_have_value("Half a thought")

    page.get_by_role("link", name="Dispute it").click()
    page.keyboard.type("It was 3–1")
    assert_accessible(page)
    page.get_by_role("button", name="Send the dispute").click()
    expect(page.locator("#status")).to_contain_text("Waiting on the two sides")

    battle.report(3, 1)
    page.wait_for_selector("#status:has-text('now proposes') button[aria-disabled]")
    page.get_by_role("button", name="Accept the result").click()
    expect(page.locator("#status")).to_contain_text("Orks took I-E5")
    assert battle.owner == ORKS
    assert errors == []


def test_allies_and_club_night_show_news_and_keep_typing(page, live_server):
    club = make_club()
    club.play_until("attack")
    battle = set_battle(club)
    first, second = tiles(club, "II", "bastion")[:2]
    give(club, GUARD, first)
    give(club, ORKS, second)
    sign_in(page, live_server, club.gm.user)

    page.goto(live_server.url + reverse("allies", args=[club.campaign.slug]))
    page.get_by_label("Terms").fill("A pint")
    club.do(OfferLoan(ORKS, GUARD, "II", Role.ELITES))
    expect(page.locator("#loans")).to_contain_text("Waiting on you")
    expect(page.get_by_label("Terms")).to_have_value("A pint")
    page.get_by_role("button", name="Make the offer").click()
    expect(page.locator("#loans")).to_contain_text("A pint")

    page.goto(live_server.url + reverse("club-night", args=[club.campaign.slug]))
    page.get_by_text("Enter the agreed result").click()
    battle.report(9, 0)
    expect(page.locator("#night")).to_contain_text("Played, but not resolved")
    page.get_by_label("Comment").fill("Seen it")
    battle.report(8, 0)
    club.campaign.refresh_from_db()
    page.wait_for_selector(f"#watch[hx-get$='={club.campaign.last_entry}']", state="attached")
    expect(page.get_by_label("Comment")).to_have_value("Seen it")


def test_sending_one_form_keeps_what_is_typed_in_the_others(page, live_server):
    club = make_club(rosters=True)
    club.play_until("attack")
    battle = set_battle(club, ORKS, TAU)
    recruit(club, ORKS, "Mob", points=130)
    recruit(club, ORKS, "Grots")
    sign_in(page, live_server, club.ann.user)
    page.goto(live_server.url + battle.url)
    page.get_by_label("Mob").check()
    page.get_by_role("link", name="After").click()
    page.get_by_label("Comment (optional)").fill("Half a thought")

    page.get_by_role("link", name="Before").click()
    page.get_by_role("button", name="Roll for both").click()
    expect(page.locator("#rolls .die").first).to_be_visible()
    expect(page.get_by_label("Comment (optional)")).to_have_value("Half a thought")
    expect(page.get_by_label("Mob")).to_be_checked()
    expect(page.get_by_label("Grots")).not_to_be_checked()
    expect(page.locator("#rosters .tally")).to_contain_text("130")

    page.get_by_role("link", name="After").click()
    page.locator("#id_attacker").fill("3")
    page.locator("#id_defender").fill("1")
    page.get_by_role("button", name="Report the result").click()
    expect(page.locator("#history")).to_contain_text("Half a thought")
    expect(page.get_by_label("Comment (optional)")).to_have_value("")
