"""The Eragorn tracker, on a phone at the table."""

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in
from tests.odds.test_tracker import battle, brom_arrives, club  # noqa: F401

pytestmark = pytest.mark.browser_context_args(service_workers="allow")
TRACKER = "/odds/eragorn/tracker/"


def model(phone, name):
    return phone.locator(".model").filter(has=phone.get_by_text(name, exact=True))


def has(phone, name, *numbers):
    """Its wounds, its exhaustion, and its arrows if it shoots."""
    expect(model(phone, name).locator("b:visible")).to_have_text([str(each) for each in numbers])


def button(phone, name):
    return phone.get_by_role("button", name=name, exact=True)


def add(phone, profile, count, *options):
    phone.get_by_label("Profile").select_option(label=profile)
    phone.get_by_label("Models", exact=True).fill(str(count))
    for option in options:
        phone.get_by_label(option).check()
    button(phone, "Add to the table").click()


def test_a_game_is_kept_through_double_taps_reloads_and_a_cut_connection(hall, phone, db):
    phone.goto(hall.url + TRACKER)
    add(phone, "Warriors of Dras Leona", 3, "With bows")
    add(phone, "Brom", 1, "On horseback")
    button(phone, "Choose all").dblclick()
    assert_accessible(phone)
    button(phone, "Shoot 2 arrows").dblclick()
    has(phone, "Warrior 3", 1, 13, 13)

    phone.wait_for_function("navigator.serviceWorker.controller")
    hall.becomes("cut")
    phone.reload()
    has(phone, "Warrior 1", 1, 13, 13)
    model(phone, "Brom").click()
    phone.get_by_label("or more").fill("91")
    button(phone, "Spend").click()
    expect(phone.get_by_text("Brom has only 90 exhaustion left.")).to_be_in_viewport()
    phone.get_by_label("or more").fill("54")
    button(phone, "Spend").click()
    has(phone, "Brom’s horse", 2, 0)
    has(phone, "Brom", 2, 36)
    model(phone, "Brom").click()
    button(phone, "Regain 6 exhaustion").click()
    has(phone, "Brom", 2, 40)

    model(phone, "Warrior 2").click()
    button(phone, "Lose 1").click()
    expect(model(phone, "Warrior 2")).to_contain_text("Slain")
    button(phone, "Clear the table").click()
    expect(phone.locator(".model")).to_have_count(0)
    phone.reload()
    button(phone, "Undo").dblclick()
    has(phone, "Warrior 2", 0, 13, 13)
    expect(phone.locator("#last-change")).to_have_text("Warrior 2 lost a wound.")
    button(phone, "Start again").click()
    has(phone, "Warrior 2", 1, 15, 15)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_game_starts_from_the_rosters_and_takes_in_a_later_one(live_server, phone, club, battle):  # noqa: F811
    def follow_the_link():
        phone.goto(f"{live_server.url}{battle.url}#during")
        phone.get_by_role("link", name="Track the models").click()

    sign_in(phone, live_server, club.ann.user)
    follow_the_link()
    expect(phone.get_by_role("heading", name="Archers <b>#1")).to_be_visible()
    model(phone, "Warrior 3").click()
    button(phone, "Spend 6 exhaustion").click()
    brom_arrives(club, battle)
    follow_the_link()
    expect(phone.locator(".model")).to_have_count(5)
    has(phone, "Warrior 3", 1, 9, 15)
    phone.goto(f"{live_server.url}{TRACKER}#%7Bdamaged")
    expect(phone.get_by_text("could not be read")).to_be_visible()
    expect(phone.locator(".model")).to_have_count(0)
    phone.get_by_role("link", name="The Test War, battle 1").click()
    has(phone, "Warrior 3", 1, 9, 15)
