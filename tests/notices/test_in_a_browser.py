import re
from datetime import date, timedelta

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import assert_accessible, sign_in
from tests.notices.moves import declare, pass_turn, url


def test_a_gm_who_plays_is_told_and_keeps_time_on_a_phone(
    new_context, live_server, war, mailed, chat, time
):
    page = new_context(viewport={"width": 390, "height": 800}).new_page()
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    sign_in(page, live_server, war.gm.user)

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url

    while war.waiting("attack").army_number != 1:
        pass_turn(war)
    page.goto(live_server.url + url(war, "map"))
    expect(page).to_have_title(re.compile(r"^\(1\) Your move"))
    pass_turn(war)
    expect(page).to_have_title(re.compile("^Map"), timeout=15_000)
    expect(page.locator("#notices .badge")).to_be_hidden()
    while war.waiting("attack").army_number != 1:
        pass_turn(war)
    expect(page).to_have_title(re.compile(r"^\(1\) Your move"), timeout=15_000)
    battle = declare(war)

    page.goto(live_server.url + url(war, "deadlines"))
    page.get_by_role("group", name="A map decision").get_by_label("How many").fill("2")
    page.get_by_role("group", name="Playing a battle").get_by_label("How many").fill("14")
    page.get_by_role("button", name="Save the times").click()
    expect(page.get_by_text("2 days for a map decision and 14 days for a battle")).to_be_visible()
    check()

    page.goto(live_server.url + battle.get_absolute_url())
    page.get_by_role("link", name="Schedule this game").click()
    page.get_by_label("When").fill(f"{date.today() + timedelta(days=3)}T19:30")
    page.get_by_label("Where").fill("The club, table 2")
    check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Add to calendar")).to_be_visible()
    check()

    chat.answers = [(502, {})]
    time.passes()
    paths = [url(war, "webhook"), url(war, "orders", 1)]
    for path in [*paths, reverse("notices"), reverse("notice-preferences")]:
        page.goto(live_server.url + path)
        check()
    assert errors == []
