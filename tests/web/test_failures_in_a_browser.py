"""Dropped, hanging and refused requests, and double taps, on a phone."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaign.engine.away import SetAway
from campaign.engine.steps.turns import DeclareAttack
from tests.browser import assert_accessible, sign_in
from tests.cast import PASSWORD, make_club
from tests.desk.forms import at
from tests.play.pages import orks_to_attack

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
NEWS = "The bridge at dawn"


@pytest.fixture
def orks(transactional_db):
    return orks_to_attack(make_club())


@pytest.fixture
def phone(new_context, live_server):
    page = new_context(**PHONE, base_url=live_server.url).new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert errors == []


@pytest.fixture
def visit(phone, live_server, orks):
    def visit(member, path=""):
        sign_in(phone, live_server, member.user)
        phone.goto(path if path.startswith("/") else orks.campaign.get_absolute_url() + path)
        return phone

    return visit


def on_posts(page, handle):
    page.route(
        "**", lambda route: handle(route) if route.request.method == "POST" else route.fallback()
    )


def drop_the_answer(route):
    """The server acts, and the browser never hears of it. The cookie is the page's own."""
    route.fetch()
    route.abort()


def assert_seen(locator, text):
    expect(locator).to_contain_text(text)
    expect(locator).to_be_focused()
    expect(locator).to_be_in_viewport(ratio=1)


def tap_where(page, button):
    """A finger does not wait for the button to be ready, as a click in a test does."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return lambda: page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def write_news(page):
    page.locator("main [name=title]").fill("Dawn")
    page.locator("main textarea").fill(NEWS)
    return page.locator("main form:has(textarea) button.primary")


def news_count(club):
    return club.campaign.entries.filter(news__isnull=False).count()


def pick(page, code):
    page.locator(f'[data-hex="{code}"]').tap()
    expect(page.locator("#question")).to_contain_text(code)


def test_a_dropped_move_is_still_reported_after_other_players_news(visit, orks):
    page = visit(orks.ann)
    pick(page, "I-E4")
    on_posts(page, lambda route: route.abort())
    page.locator("#send").tap()
    assert_seen(page.locator("#failure"), "cannot be reached")

    orks.do(SetAway(1, True))
    expect(page.locator("#overview")).to_contain_text(re.compile("Imperial Guard.* away"))
    assert_seen(page.locator("#failure"), "cannot be reached")
    expect(page.locator(".picked")).to_have_attribute("data-hex", "I-E4")
    assert_accessible(page)

    page.get_by_role("button", name="Close", exact=True).tap()
    expect(page.locator("#failure")).to_be_hidden()


def test_a_hanging_move_shows_as_busy_and_then_times_out(visit, orks):
    page = visit(orks.ann)
    page.evaluate("htmx.config.timeout /= 10")
    pick(page, "I-E4")
    on_posts(page, lambda route: None)
    page.locator("#send").tap()
    expect(page.locator("#send")).to_have_attribute("aria-busy", "true")
    assert_seen(page.locator("#failure"), "not answering")
    expect(page.locator("#send")).to_be_enabled()


def test_a_hanging_form_shows_as_busy_and_then_times_out(visit, orks, phone):
    phone.clock.install()
    page = visit(orks.gm, at(orks, "news"))
    on_posts(page, lambda route: None)
    send = write_news(page)
    send.tap()
    expect(send).to_have_attribute("aria-busy", "true")
    page.wait_for_timeout(300)
    page.clock.fast_forward(16_000)
    assert_seen(page.locator("#failure"), "not answering")
    expect(page.locator("main textarea")).to_have_value(NEWS)
    expect(send).to_be_enabled()


def test_a_form_whose_answer_was_lost_acts_once_even_from_a_reloaded_page(visit, orks):
    page = visit(orks.gm, at(orks, "news"))
    on_posts(page, drop_the_answer)
    write_news(page).tap()
    assert_seen(page.locator("#failure"), "cannot be reached")
    assert news_count(orks) == 1

    page.unroute("**")
    page.reload()
    expect(page.locator("main textarea")).to_have_value(NEWS)
    page.locator("main form:has(textarea) button.primary").tap()
    expect(page.locator("main textarea")).to_have_value("")
    expect(page.locator("#messages")).to_contain_text("done only once")
    assert news_count(orks) == 1

    write_news(page).tap()
    expect(page.locator("main textarea")).to_have_value("")
    assert news_count(orks) == 2


@pytest.mark.parametrize(("status", "said"), [(502, "error 502"), (413, "smaller files")])
def test_a_proxys_refusal_is_explained_and_loses_nothing(visit, orks, status, said):
    page = visit(orks.gm, at(orks, "news"))
    on_posts(page, lambda route: route.fulfill(status=status, body="<h1>nginx</h1>"))
    write_news(page).tap()
    assert_seen(page.locator("#failure"), said)
    expect(page.locator("main textarea")).to_have_value(NEWS)


def test_our_own_refusal_is_given_in_its_words(visit, orks):
    page = visit(orks.gm, at(orks, "news"))
    page.context.clear_cookies(name="csrftoken")
    write_news(page).tap()
    assert_seen(page.locator("#failure"), "Allow cookies for this site")


def test_someone_signed_out_meanwhile_signs_in_and_finds_what_they_typed(visit, orks):
    page = visit(orks.gm, at(orks, "news"))
    Session.objects.all().delete()
    write_news(page).tap()
    assert_seen(page.locator("#failure"), "signed out")
    page.locator("#failure a").tap()
    page.locator("[name=username]").fill("gm")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("main textarea")).to_have_value(NEWS)
    page.locator("main form:has(textarea) button.primary").tap()
    expect(page.locator("main textarea")).to_have_value("")
    assert news_count(orks) == 1


def test_a_write_up_saved_offline_is_there_after_leaving_and_can_be_discarded(visit, orks):
    orks.do(DeclareAttack(2, "I-E4"))
    page = visit(orks.ann, "battles/1/story/")
    story = page.url
    page.locator("main textarea").fill(NEWS)
    page.context.set_offline(True)
    page.get_by_role("button", name="Save the story").tap()
    assert_seen(page.locator("#failure"), "cannot be reached")
    page.context.set_offline(False)

    page.goto("/")
    page.goto(story)
    expect(page.locator("main textarea")).to_have_value(NEWS)
    assert_accessible(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Discard").tap()
    expect(page.locator("main textarea")).to_have_value("")


def test_a_draft_is_not_shown_to_the_next_person_at_that_browser(visit, orks):
    orks.do(DeclareAttack(2, "I-E4"))
    visit(orks.ann, "battles/1/story/").locator("main textarea").fill(NEWS)
    expect(visit(orks.bob, "battles/1/story/").locator("main textarea")).to_have_value("")


def test_a_wrong_old_password_is_in_view_and_no_password_is_stored(visit, orks):
    page = visit(orks.ann, "/account/")
    for field in page.locator("form:has([name=old_password]) [type=password]").all():
        field.fill("not the right one")
    assert "not the right one" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.get_by_role("button", name="Change password").tap()
    assert_seen(page.locator(".errorlist"), "old password")


def test_odds_that_could_not_be_worked_out_are_marked_until_the_connection_is_back(phone, db):
    phone.goto("/odds/magranax/")
    before = phone.locator("#answer").inner_text()
    phone.context.set_offline(True)
    phone.locator("#question input[data-stat]").first.fill("7")
    expect(phone.locator("#answer")).to_have_attribute("data-stale", "")
    expect(phone.locator("#offline")).to_be_in_viewport()
    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()
    expect(phone.locator("#answer")).not_to_have_attribute("data-stale", "")
    assert phone.locator("#answer").inner_text() != before


def test_a_pick_outlasts_a_reload_the_rulebook_and_a_look_at_another_hex(visit, orks):
    page = visit(orks.ann)
    pick(page, "I-E4")
    picked = page.locator(".picked")
    page.reload()
    expect(picked).to_have_attribute("data-hex", "I-E4")
    page.goto("/rules/")
    page.goto(orks.campaign.get_absolute_url())
    expect(picked).to_have_attribute("data-hex", "I-E4")
    page.locator('[data-hex="I-E5"]').tap()
    expect(page.locator("#refusal")).to_be_in_viewport()
    expect(picked).to_have_attribute("data-hex", "I-E4")


def test_the_reason_for_an_illegal_target_outlasts_another_players_move(visit, orks):
    page = visit(orks.ann)
    page.locator('[data-hex="I-E5"]').tap()
    reason = page.locator("#refusal").text_content()
    orks.do(SetAway(1, True))
    expect(page.locator("#overview")).to_contain_text(re.compile("Imperial Guard.* away"))
    expect(page.locator("#refusal")).to_have_text(reason)


def test_the_second_of_two_taps_on_pass_does_not_pass_for_the_next_army(visit, orks, phone):
    orks.campaign.members.update(army=None)
    phone.clock.install()
    page = visit(orks.gm)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    first, entries = orks.waiting("attack").number, orks.campaign.entries.count()
    tap = tap_where(page, page.locator("#decline"))
    tap()
    expect(page.locator("#panel")).not_to_have_attribute("data-waiting", str(first))
    page.clock.run_for(500)
    tap_where(page, page.locator("#decline"))()
    page.wait_for_timeout(500)
    assert orks.campaign.entries.count() == entries + 1

    page.clock.run_for(1000)
    expect(page.locator("#decline")).to_be_enabled()


def test_giving_up_takeovers_asks_first(visit, orks):
    orks.play_until("takeover")
    row, asked = orks.waiting("takeover"), []
    page = visit(orks.holder(row.army_number))
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator("#decline").tap()
    assert asked and "Give up your takeovers" in asked[0]
    assert orks.waiting("takeover").number == row.number


def test_the_second_of_two_taps_does_nothing_on_the_page_that_the_first_led_to(visit, orks, phone):
    phone.clock.install()
    page = visit(orks.gm, "desk/seats/")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.on("dialog", lambda dialog: dialog.accept())
    button = page.locator("form.member button").last
    with page.expect_navigation():
        button.tap()
    tap_where(page, button)()
    page.wait_for_timeout(500)
    assert len(sent) == 1


def test_a_link_copied_twice_gets_its_label_back(visit, orks):
    page = visit(orks.gm, "setup/")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button = page.locator("[data-copy]").first
    label = button.inner_text()
    button.tap()
    expect(button).to_have_text("Copied")
    button.tap()
    page.wait_for_timeout(2000)
    expect(button).to_have_text(label)


def test_a_previews_corrections_outlast_a_reload_and_an_imported_list_is_no_draft(visit, orks):
    orks.campaign.rosters = True
    orks.campaign.save()
    page = visit(orks.ann, "army/2/import/")
    start, models = page.url, page.get_by_label("Models")
    page.locator("main textarea").fill("Battleline\n10x Boyz (90 pts)")
    page.locator("main button.primary").tap()
    models.fill("7")
    page.reload()
    page.locator("main button.primary").tap()
    expect(models).to_have_value("7")
    with page.expect_navigation():
        page.get_by_role("button", name="Import these units").tap()
    assert orks.campaign.units.get().full_strength == 7
    page.goto(start)
    expect(page.locator("main textarea")).to_have_value("")
