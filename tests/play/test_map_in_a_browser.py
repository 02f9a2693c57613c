import re

import pytest
from playwright.sync_api import expect

from campaign.engine.away import SetAway
from campaign.engine.steps.turns import DeclareAttack
from tests.browser import assert_accessible, sign_in
from tests.cast import make_club
from tests.play.pages import orks_to_attack, owners

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def orks(transactional_db):
    return orks_to_attack(make_club())


def visit(page, live_server, club, member):
    sign_in(page, live_server, member.user)
    page.goto(live_server.url + club.campaign.get_absolute_url())
    return page


def hex(page, code):
    return page.locator(f'[data-hex="{code}"]')


def view(page):
    return [float(n) for n in page.locator("svg.map").get_attribute("viewBox").split()]


def test_anothers_move_appears_without_wiping_my_pick_my_view_or_my_focus(page, live_server, orks):
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)
    visit(page, live_server, orks, orks.ann)
    whole = view(page)
    hex(page, "I-E4").hover()
    page.mouse.wheel(0, -300)
    page.mouse.down()
    page.mouse.move(500, 400, steps=3)
    page.mouse.up()
    hex(page, "I-D4").click()
    expect(page.locator("#question")).to_have_text("Attack the city at I-D4?")
    page.get_by_text("Where these numbers come from").click()
    page.get_by_text("Pick from a list").click()
    page.locator("#listed").select_option("I-F5")
    page.locator("#send").focus()
    zoomed = view(page)
    assert zoomed[2] < whole[2] / 1.5

    orks.do(SetAway(1, True))
    expect(page.locator("#overview")).to_contain_text(re.compile("Imperial Guard.* away"))
    expect(page.locator(".picked")).to_have_attribute("data-hex", "I-D4")
    expect(page.locator(".lit")).to_have_count(6)
    expect(page.locator("#reasons")).to_have_attribute("open", "")
    expect(page.locator("#listed")).to_have_value("I-F5")
    expect(page.locator("#send")).to_be_focused()
    assert view(page) == pytest.approx(zoomed)
    assert_accessible(page)
    assert errors == []


def test_a_watcher_sees_an_attack_arrive_and_can_look_into_its_hex(page, live_server, orks):
    visit(page, live_server, orks, orks.bob)
    orks.do(DeclareAttack(2, "I-E4"))
    expect(page.locator("#overview")).to_contain_text("Orks against")
    hex(page, "I-E4").click()
    expect(page.locator("#details")).to_contain_text("Contested")
    assert_accessible(page)


def test_a_move_that_cannot_be_sent_says_so_and_can_be_sent_again(page, live_server, orks):
    visit(page, live_server, orks, orks.ann)
    hex(page, "I-E4").click()
    expect(page.locator("#send")).to_be_enabled()
    page.context.set_offline(True)
    hex(page, "I-D4").click()
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator(".tapped-ring")).to_have_count(0)
    page.locator("#send").click()
    expect(page.locator("#failure")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.locator("#send").click()
    expect(page.locator("#overview")).to_contain_text("Orks against")
    expect(page.locator("#failure")).to_be_hidden()


def test_an_attack_is_made_by_keyboard_alone(page, live_server, orks):
    visit(page, live_server, orks, orks.ann)
    page.locator(".viewport").focus()
    for key in ("n", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".viewport [aria-live]")).to_contain_text("I-D5, city")
    page.keyboard.press("Enter")
    expect(page.locator("#send")).to_be_enabled()
    for _ in range(25):
        if page.locator("#send:focus").count():
            break
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#overview")).to_contain_text("Orks against")
    assert orks.campaign.attacks.get().hex == "I-D5"


def test_a_phone_deploys_by_quick_taps_and_pinches_to_zoom(
    new_context, live_server, transactional_db
):
    club = make_club()
    club.play_until("deploy")
    army = club.waiting("deploy").army_number
    page = visit(new_context(**PHONE).new_page(), live_server, club, club.holder(army))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert hex(page, "I-E1").bounding_box()["width"] > 32
    for code in ("I-E1", "I-E2", "I-E3", "I-E4", "I-E4"):
        hex(page, code).tap()
    page.get_by_role("button", name="Tathrun").tap()
    for code in ("T-B2", "T-B1"):
        hex(page, code).tap()
    expect(page.locator("#send")).to_be_enabled()
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    before = view(page)
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 60), ("touchMove", 70), ("touchMove", 75)):
        fingers = [{"x": 180 - reach, "y": 250}, {"x": 180 + reach, "y": 250}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert view(page)[2] == pytest.approx(before[2] * 60 / 75, rel=0.05)

    page.locator("#send").tap()
    expect(page.locator(f'[data-owner="{army}"]')).to_have_count(5)
    assert owners(club, "I-E1", "I-E3", "I-E4", "T-B1") == [army, army, None, army]


def test_the_odds_lead_back_to_the_campaign(page, live_server, orks):
    visit(page, live_server, orks, orks.ann)
    page.get_by_role("link", name="Odds").click()
    expect(page.locator("h1")).to_have_text("Magranax table rules")
    page.get_by_role("link", name="Reference").click()
    assert_accessible(page)
    page.get_by_role("link", name="Back to The Test War").click()
    expect(page).to_have_url(live_server.url + orks.campaign.get_absolute_url())
