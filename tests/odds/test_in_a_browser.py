import re

import pytest
from playwright.sync_api import expect

from battles.odds import heavy
from rulesets.core import limits
from tests.browser import assert_accessible

PHONE = {"width": 390, "height": 844}


def test_a_player_works_out_an_attack_on_a_phone(page, live_server):
    page.set_viewport_size(PHONE)
    page.goto(f"{live_server.url}/odds/vengis-9/?a1.skill=4&a1.strength=4&t.models=9&t.toughness=4")
    headline, models = page.locator(".glance"), page.locator('[name="a1.models"]')
    page.get_by_text("As a table").click()
    models.fill("8")
    expect(headline).to_contain_text("2.00 Mean slain")
    expect(page.get_by_role("region", name="Models slain")).to_be_visible()
    expect(headline).to_be_in_viewport()
    expect(page).to_have_url(re.compile("a1.models=8"))
    expect(models).to_be_focused()

    models.fill("many")
    expect(headline).to_contain_text("weapon 1, Models: “many” is not a whole number")
    expect(models).to_have_attribute("aria-invalid", "true")
    assert_accessible(page)
    models.fill("4")
    expect(headline).to_contain_text("1.00 Mean slain")

    page.get_by_role("button", name="Compare another").click()
    page.locator("#pick-b").select_option(label="Fire Dragons, shooting")
    expect(page.locator(".key").first).to_contain_text("5 × Fusion gun")
    expect(page.locator(".loadout")).to_have_count(2)
    page.get_by_role("button", name="Roll B").click()
    expect(page.locator("#rolled .dice").first.locator(".die")).to_have_count(5)
    first_roll = page.url
    page.get_by_role("button", name="Roll again").click()
    expect(page).not_to_have_url(first_roll)
    expect(page).to_have_url(re.compile("roll=b"))
    assert_accessible(page)


def test_a_player_changes_weapons_and_waits_for_a_heavy_answer(page, live_server, monkeypatch):
    page.goto(f"{live_server.url}/odds/vengis-9/")
    skill = page.locator('[name="a1.skill"]')
    page.locator("#pick-a").select_option(label="Bloodclaws, shooting")
    expect(page.locator('[name="a.points"]')).to_have_value("75")
    page.locator("#pick-a1").select_option(label="Astartes chainsword")
    expect(skill).to_have_value("3")
    expect(page.locator("#steps")).to_contain_text("Hits on 3+: WS 3+")
    melee = page.get_by_role("checkbox", name="Melee", exact=True)
    melee.press("Space")
    expect(page.locator("#steps")).to_contain_text("BS 4+")
    expect(melee).to_be_focused()
    melee.press("Space")
    expect(skill).to_have_value("3")
    page.locator("#pick-a").select_option(label="Your own")
    expect(page.locator('[name="a.points"]')).to_have_value("")

    monkeypatch.setattr(limits, "LIGHT_ATTACK", 0)
    with heavy._working:
        skill.fill("5")
        expect(page.locator("#answer")).to_contain_text("Yours will follow in a moment")
    expect(page.locator("#steps")).to_contain_text("Hits on 5+: WS 5+")
    heavy.forget()


@pytest.mark.parametrize("width", [390, 1440])
def test_the_other_pages_are_accessible_and_fit_the_screen(page, live_server, width):
    page.set_viewport_size(PHONE | {"width": width})
    for path in (
        "",
        "magranax/build/",
        "vengis-9/fight/",
        "eragorn/tests/rest/",
        "total-realism/build/regiment/",
        "total-realism/reference/?q=bow",
    ):
        page.goto(f"{live_server.url}/odds/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert_accessible(page)
