import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in
from tests.cast import client_of, make_club
from tests.reports.table import ORKS, TAU, set_battle, text_of


def keep(battle, who, **numbers):
    fields = {f"score-{side}": number for side, number in numbers.items()}
    return client_of(who).post(f"{battle.url}score/", fields, follow=True)


def test_both_sides_keep_one_score_which_fills_in_the_report_and_makes_no_entry(war, battle):
    entries = war.campaign.entries.count()
    keep(battle, war.bob, attacker=2)
    page = keep(battle, war.ann, defender=6)
    assert "If the game ended now: Major victory for Orks, 6–2" in text_of(page)
    form = page.context["result_form"]
    assert (form["attacker"].value(), form["defender"].value()) == (2, 6)
    assert page.context["moment"] == "during"
    assert war.campaign.entries.count() == entries


@pytest.mark.parametrize("number", ["-1", "10001", "2.5", "many"])
def test_a_number_that_is_no_score_is_refused(war, battle, number):
    page = text_of(keep(battle, war.bob, attacker=number))
    assert "a whole number from 0 to 10,000" in page and "If the game ended now" not in page


def test_only_its_players_keep_the_score_and_only_until_the_report(war, battle):
    assert keep(battle, war.add_player("Joe", 1), attacker=1).status_code == 403
    battle.report(1, 0)
    assert "keeps no score" in text_of(keep(battle, war.ann, attacker=1))


def test_points_are_not_taken_for_quarters_when_the_mission_changes(war, battle):
    keep(battle, war.bob, attacker=9)
    battle.press(war.bob, f"mission {TAU} dawn-assault")
    assert "If the game ended now" not in battle.read(war.bob)
    assert "Minor victory for Orks, 2–0" in text_of(keep(battle, war.ann, defender=1))


def test_two_phones_share_the_score_through_a_lost_connection_up_to_the_claim(
    new_context, live_server
):
    club = make_club()
    club.play_until("attack")
    battle = set_battle(club, ORKS, TAU)
    ann, bob = (new_context(viewport={"width": 390, "height": 844}).new_page() for _ in range(2))
    for page, member in (ann, club.ann), (bob, club.bob):
        sign_in(page, live_server, member.user)
        page.goto(live_server.url + battle.url)
        page.get_by_role("link", name="During").press("Enter")

    ann.get_by_role("button", name="+1 for Orks").click(click_count=3)
    bob.locator("#more-defender").press("Enter")
    for page in ann, bob:
        expect(page.locator("#lead")).to_contain_text("Minor victory for Orks, 3–1")
        expect(page.get_by_role("link", name="The game is over")).to_be_in_viewport()
    expect(bob.get_by_label("Running score of Orks")).to_have_value("3")
    assert_accessible(bob)

    ann.route("**/score/", lambda route: route.abort())
    ann.get_by_label("Running score of Orks").fill("5")
    expect(ann.locator("#unshared")).to_contain_text("only on this phone")
    expect(ann.get_by_text("If the game ended now")).to_be_hidden()
    ann.reload()
    expect(ann.get_by_label("Running score of Orks")).to_have_value("5")
    ann.unroute("**/score/")
    expect(bob.get_by_label("Running score of Orks")).to_have_value("5")
    expect(ann.locator("#unshared")).to_be_hidden()

    ann.get_by_role("link", name="The game is over").click()
    bob.locator("#less-defender").click()
    expect(ann.locator("#id_defender")).to_have_value("0")
    expect(ann.get_by_role("button", name="Report the result")).to_be_in_viewport()
    ann.get_by_role("button", name="Report the result").click()

    expect(bob.locator("#status")).to_contain_text("Major victory for Orks, 5–0")
    expect(bob.get_by_role("button", name="Accept the result")).to_be_in_viewport()
    assert_accessible(bob)
    bob.get_by_role("button", name="Accept the result").click()
    ann.wait_for_url("**/?waiting=*")
