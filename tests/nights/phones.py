"""What club members do on their phones."""

import re
from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.cast import PASSWORD

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
WISHES = 7  # five hexes to deploy on, and two spares


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, name):
    """Tap a button, and wait for the page that its form leads to."""
    page.wait_for_load_state()
    with page.expect_event("load"):
        button(page, name).tap()


class Phones:
    """One page that takes on each person's cookies in turn, which is far quicker than nine."""

    def __init__(self, page, site, slug):
        self.page, self.site, self.map = page, site, f"/c/{slug}/"
        self.cookies, self.errors = {}, []
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", self.errors.append)

    @contextmanager
    def of(self, name, path):
        page = self.page
        page.context.clear_cookies()
        page.context.add_cookies(self.cookies.get(name, []))
        page.goto(urljoin(self.site, path))
        yield page
        page.wait_for_load_state()
        page.evaluate("sessionStorage.clear()")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
        page.goto("about:blank")
        self.cookies[name] = page.context.cookies()

    def join(self, name, invite, faction, founding):
        with self.of(name, invite) as page:
            page.get_by_role("link", name="Make an account").tap()
            page.locator("[name=username]").fill(name)
            page.locator("[name=email]").fill(f"{name}@club.test")
            for field in page.locator("[type=password]").all():
                field.fill(PASSWORD)
            press(page, "Make my account")
            if founding and not button(page, "Found the team").is_visible():
                page.get_by_text("Or found a new team").tap()
            form = page.locator("form", has=button(page, "Found the" if founding else "Join the"))
            form.get_by_role("radio", name=re.compile(f"^{faction}")).check()
            press(page, "Found the team" if founding else "Join the team")

    def hand_in_sheet(self, name, only_on=""):
        """As it was suggested, or else with wishes on one world alone."""
        with self.of(name, self.map) as page:
            page.get_by_role("link", name="Open my order sheet").tap()
            expect(button(page, "Hand in this sheet")).to_be_visible()
            if only_on:
                wish_for_hexes(page, only_on)
            press(page, "Hand in this sheet")

    def answer_mail(self, name, mailbox):
        """Tap "I'm coming" in the newest mail that asks."""
        mails = [mail.body for mail in mailbox if mail.to == [f"{name}@club.test"]]
        link = re.findall(r"/coming/\S+say=yes", "\n".join(mails))[-1]
        with self.of(name, link) as page:
            expect(page.get_by_text("You are coming.", exact=True)).to_be_visible()

    def say(self, name, answer, path=None):
        with self.of(name, path or self.map) as page:
            press(page, answer)

    def sees(self, name, words):
        with self.of(name, self.map) as page:
            expect(page.locator("#panel")).to_contain_text(words)

    def report(self, name, battle, score, how="Report the result"):
        with self.of(name, f"{battle.get_absolute_url()}#result") as page:
            fill_score(page, score)
            press(page, how)

    def just_played(self, name, opponent, score):
        """The player was the attacker, for the hex that the form suggests."""
        with self.of(name, self.map) as page:
            page.get_by_role("link", name="We just played").tap()
            choice = page.locator("#id_opponent option", has_text=re.compile(f"^{opponent}"))
            page.locator("#id_opponent").select_option(choice.get_attribute("value"))
            expect(button(page, "Send the result")).to_be_visible()
            page.get_by_role("group", name="Who attacked").get_by_label(name).check()
            expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
            fill_score(page, score)
            press(page, "Send the result")

    def accept(self, name, battle=None):
        self.say(name, "Accept the result", battle and battle.get_absolute_url())

    def dispute(self, name, battle, why):
        with self.of(name, battle.get_absolute_url()) as page:
            page.get_by_role("link", name="Dispute it").tap()
            page.locator("#dispute-form textarea").fill(why)
            press(page, "Send the dispute")

    def pick_a_hex(self, name, question):
        """Take the suggestion for a claim, a counter-attack or a bye."""
        with self.of(name, self.map) as page:
            expect(page.locator("#question")).to_contain_text(question)
            page.locator("#suggest").tap()
            page.locator("#send").tap()
            expect(page.locator("#suggest")).to_be_hidden()


def wish_for_hexes(page, world):
    wishes = page.locator(".wishes li")
    page.locator("#clear").tap()
    expect(wishes).to_have_count(0)
    page.get_by_text("Pick from a list").tap()
    for count in range(1, WISHES + 1):
        hex = page.locator(f'#listed option[value^="{world}-"]').first.get_attribute("value")
        page.locator("#listed").select_option(hex)
        page.locator("#pick-listed").tap()
        expect(wishes).to_have_count(count)


def fill_score(page, score):
    for side, points in zip(("attacker", "defender"), score, strict=True):
        page.locator(f"#id_{side}").fill(str(points))
