"""The tour of the map page, and finding one's way round the page on a phone."""

import re

import pytest
from playwright.sync_api import expect

from campaign.engine.steps.turns import DeclareAttack, Pass
from campaign.models import Campaign
from tests.browser import assert_accessible
from tests.cast import make_club
from tests.games.night import front
from tests.play.pages import MapPage, orks_to_attack
from tests.play.test_map_in_a_browser import PHONE, hex, visit


def offer(club, who):
    """The tag that offers the tour, if the page has it."""
    found = re.search('<div id="tour-offer".*?>', MapPage(club, who).source, re.S)
    return found and found[0]


def test_the_tour_by_turns_speaks_of_attacks_and_objectives(war):
    words = MapPage(war, war.ann).words
    for said in "You play Orks", "Armies take turns to attack", "Complete your objectives to win":
        assert said in words
    assert "After every 3 turns comes a tactical appraisal" in words


def test_the_tour_follows_club_nights_and_campaign_points(db):
    club = front(victory="points", appraisal_every=1, use_takeovers=False)
    words = MapPage(club, club.ann).words
    assert "Each club night is a turn" in words
    assert "The most campaign points wins" in words
    assert "After every turn comes a tactical appraisal" in words
    assert "spread into" not in words


def test_only_a_player_who_has_yet_to_fight_has_the_tour_opened_for_them(club):
    orks_to_attack(club).do(DeclareAttack(2, "I-E4"))
    Campaign.objects.update(public=True)
    assert "data-newcomer" in offer(club, club.bob)
    assert "data-newcomer" not in offer(club, club.gm) + offer(club, None)
    assert offer(club, club.ann) is None
    assert "Take the tour of this page" in MapPage(club, club.ann).words


@pytest.fixture
def orks(transactional_db):
    return orks_to_attack(make_club())


def test_the_tour_opens_once_and_is_taken_again_by_keyboard(page, live_server, orks):
    tour = visit(page, live_server, orks, orks.bob).locator("#tour")
    expect(tour.get_by_role("heading")).to_have_text("This is the map of the war")
    assert_accessible(page)
    page.reload()
    expect(page.locator("#tour-offer")).to_be_visible()
    expect(tour).to_be_hidden()

    page.get_by_role("button", name="Key").press("Enter")
    page.get_by_role("button", name="Take the tour of this page").press("Enter")
    for number in range(1, 5):
        expect(tour).to_contain_text(f"{number} of 4")
        for _ in range(2 if number == 1 else 3):  # past Skip, and past Back once there is one
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#question")).to_be_focused()
    page.reload()
    expect(page.locator("#show-all")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#tour:visible, #tour-offer:visible")).to_have_count(0)


def test_on_a_phone_the_tour_gives_way_to_a_move_and_every_world_is_listed(
    new_context, live_server, orks
):
    page = visit(new_context(**PHONE).new_page(), live_server, orks, orks.bob)
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
    while (army := orks.waiting("attack").army_number) != 3:
        orks.do(Pass(army))
    expect(page.locator("#move")).to_be_visible()
    expect(page.locator("#tour")).to_be_hidden()

    page.get_by_role("button", name="6 worlds").tap()
    listed = page.locator("#world-list li")
    expect(listed).to_have_count(6)
    expect(listed.first).to_contain_text(re.compile(r"You hold 6 hexes\s+2 to pick from"))
    assert_accessible(page)
    listed.get_by_text("Annaria").tap()
    expect(hex(page, "A-B3")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Annaria")).to_be_in_viewport(ratio=0.9)

    # Another tab has passed, so this one's move is answered with a message.
    page.route("**/*seen=*", lambda route: route.fulfill(status=204))
    orks.do(Pass(3))
    page.wait_for_timeout(1300)  # a button that has just appeared ignores taps
    page.locator("#decline").tap()
    message = page.locator("#messages .note")
    expect(message).to_be_in_viewport(ratio=1)
    board = page.locator(".board").bounding_box()
    assert message.bounding_box()["y"] >= board["y"] + board["height"]
