"""Retake docs/images from a fresh site: `python -m docs.screenshots`. Needs Chromium."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.conftest import CHROMIUM
from tests.processes import PASSWORD, Site

IMAGES = Path(__file__).resolve().parent / "images"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "is_mobile": True}


def take_a_copy_of_the_sample(page):
    page.goto("/signup/")
    page.locator("[name=username]").fill("Player")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/")
    page.goto("/c/sample/copy/")
    page.get_by_role("button", name="Take my copy").click()
    page.locator("#suggest").wait_for()
    return page.url


def pick_a_target(page, campaign):
    page.goto(campaign)
    page.locator("#suggest").click()
    expect(page.locator("table.versus")).to_be_visible()


def shoot(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # for the map to finish gliding
    page.screenshot(path=(path := IMAGES / name), animations="disabled")
    print(f"{name}: {path.stat().st_size // 1000} KB")


def retake(browser, address):
    page = browser.new_page(base_url=address, **DESKTOP)
    campaign = take_a_copy_of_the_sample(page)
    pick_a_target(page, campaign)
    shoot(page, "map.png")

    phone = browser.new_page(storage_state=page.context.storage_state(), **PHONE)
    pick_a_target(phone, campaign)
    shoot(phone, "phone.png")

    page.locator("#send").click()
    page.locator("table.versus").wait_for(state="detached")
    page.goto(campaign + "battles/")
    page.locator(".fixture.urgent").first.click()
    shoot(page, "battle.png")

    page.goto("/odds/magranax/")
    shoot(page, "odds.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder) / "data") as site,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        retake(chromium, f"http://127.0.0.1:{site.port}")
