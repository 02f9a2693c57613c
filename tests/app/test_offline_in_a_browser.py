"""A phone in a hall with no reception."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from campaign.engine.battle.reports import Report
from campaign.engine.state.result import Grade, Result
from magranax.models import Receipt
from magranax.web.repeats import forget_old_receipts
from tests.browser import assert_accessible, sign_in
from tests.cast import PASSWORD
from tests.live_server import LiveServer
from tests.processes import wait_until

MAP, BATTLE, PLAYED = (f"/c/the-test-war/{page}" for page in ("", "battles/1/", "played/"))
SAVED = """async () => {
    const names = (await caches.keys()).filter((name) => name.startsWith("pages"));
    const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().map(({ url }) => new URL(url).pathname);
}"""

pytestmark = pytest.mark.browser_context_args(service_workers="allow")


def arrive(phone, server, member, saved=(MAP, BATTLE, PLAYED)):
    """Open only the map, and wait for the phone to save the rest."""
    sign_in(phone, server, member.user)
    phone.goto(server.url + MAP)
    wait_until(lambda: set(phone.evaluate(SAVED)) == set(saved), "the pages to be saved")


def report(phone, button="Report the result"):
    phone.locator("#id_attacker").fill("12")
    phone.locator("#id_defender").fill("7")
    phone.get_by_label("Comment (optional)").fill("A <b>close</b> game")
    phone.get_by_role("button", name=button).click()
    expect(phone.get_by_text("Your result is not sent yet")).to_be_in_viewport()


def scores(club):
    return [battle.result.score for battle in club.game.attacks.values() if battle.result]


def test_a_battle_is_read_and_reported_with_no_connection(hall, night, phone):
    arrive(phone, hall, night.ann)
    hall.becomes("cut")
    phone.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=2, minutes=5))
    phone.goto(hall.url)
    expect(phone.get_by_role("heading", name="No connection")).to_be_visible()
    expect(phone.get_by_text("Saved 2 hours ago")).to_have_count(3)
    assert_accessible(phone)

    phone.get_by_role("link", name="Map ·").click()
    expect(phone.get_by_text("This is a copy, saved 2 hours ago")).to_be_visible()
    expect(phone.locator('[data-hex="I-E5"]')).to_be_attached()
    phone.get_by_role("link", name="Open the battle").click()
    expect(phone.locator("#briefing")).to_be_visible()
    phone.get_by_role("link", name="After", exact=True).click()
    report(phone)
    assert_accessible(phone)

    again = phone.context.new_page()  # The app is closed, and opened later.
    phone.close()
    again.goto(hall.url + MAP)
    expect(again.locator("#unsent")).to_contain_text("A <b>close</b> game")
    assert scores(night) == []
    hall.becomes("good")
    expect(again.get_by_text("Your result has now been sent")).to_be_visible()
    assert scores(night) == [(12, 7)]
    again.reload()
    expect(again.locator("#unsent .note, #saved-copy")).to_have_count(0)


def test_a_result_that_play_has_overtaken_is_kept(hall, night, phone):
    arrive(phone, hall, night.ann)
    hall.becomes("cut")
    phone.goto(hall.url + BATTLE + "#result")
    report(phone)
    phone.goto(hall.url + MAP)
    night.do(Report(night.bob.army.number, 1, Result(Grade.MINOR)))

    hall.becomes("good")
    expect(phone.locator("#unsent")).to_contain_text("was not recorded. Play has moved on")
    assert_accessible(phone)
    phone.get_by_role("button", name="Open it in the form").click()
    expect(phone.get_by_text("reported first")).to_be_visible()
    expect(phone.locator("#id_attacker")).to_have_value("12")
    assert scores(night) == [None]
    phone.get_by_role("button", name="Accept the result").click()
    expect(phone.locator("#unsent .note")).to_have_count(0)


def test_a_game_that_nobody_arranged_is_typed_offline_and_checked_later(hall, night, phone):
    arrive(phone, hall, night.person("amy"), [MAP, PLAYED])
    hall.becomes("cut")
    phone.goto(hall.url + PLAYED)
    phone.get_by_label("Opponent").select_option(str(night.bob.number))
    expect(phone.get_by_label("Your side")).to_be_visible()
    report(phone, "Send the result")

    hall.becomes("good")
    expect(phone.locator("#game")).to_contain_text("Check who attacked")
    expect(phone.get_by_role("spinbutton", name="amy")).to_have_value("12")
    phone.get_by_role("button", name="Send the result").click()
    expect(phone.get_by_text("The game against bob is recorded")).to_be_visible()
    expect(phone.locator("#unsent .note")).to_have_count(0)
    assert [sorted(score) for score in scores(night)] == [[7, 12]]


@pytest.mark.browser_context_args(service_workers="block")
def test_with_no_worker_a_result_whose_answer_was_lost_is_recorded_once(hall, night, phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    sign_in(phone, hall, night.ann.user)
    phone.goto(hall.url + PLAYED)
    phone.route(hall.url + PLAYED, lose_the_answer, times=1)
    report(phone, "Send the result")
    entries = night.campaign.entries.count()
    Receipt.objects.update(at=datetime.now(UTC) - timedelta(days=14))  # until the next club night
    forget_old_receipts()
    phone.reload()
    expect(phone.get_by_text("Your result has now been sent")).to_be_visible()
    assert night.campaign.entries.count() == entries and len(scores(night)) == 1


def test_signing_out_clears_the_phone(hall, night, phone):
    arrive(phone, hall, night.ann)
    phone.goto(hall.url + BATTLE + "#result")
    hall.becomes("cut")
    report(phone)
    night.do(Report(night.bob.army.number, 1, Result(Grade.MINOR)))
    hall.becomes("good")
    other_tab = phone.context.new_page()
    other_tab.goto(hall.url + "/account/")
    other_tab.locator("#id_email").fill("half.typed@")
    assert "half.typed" in other_tab.evaluate("JSON.stringify(sessionStorage)")
    phone.goto(hall.url + "/account/")
    expect(phone.get_by_text("Your result was not recorded")).to_be_visible()
    questions = []
    phone.once("dialog", lambda question: (questions.append(question.message), question.accept()))
    phone.get_by_role("button", name="Sign out").click()
    expect(phone.get_by_role("link", name="Sign in").first).to_be_visible()
    assert "has not been sent" in questions[0]
    wait_until(lambda: phone.evaluate(SAVED) == [], "the pages to be forgotten")
    assert phone.evaluate("({...localStorage})") == {}
    assert "close" not in phone.evaluate("JSON.stringify(sessionStorage)")
    assert "half.typed" not in other_tab.evaluate("JSON.stringify(sessionStorage)")

    hall.becomes("cut")
    phone.goto(hall.url + BATTLE)
    expect(phone.get_by_text("Nothing is saved yet")).to_be_visible()


@pytest.mark.browser_context_args(service_workers="block")
def test_deleting_the_account_clears_the_phone_but_a_wrong_password_does_not(hall, night, phone):
    sign_in(phone, hall, night.ann.user)
    phone.goto(hall.url + BATTLE + "#result")
    phone.route("**/battles/1/", lambda route: route.abort())
    report(phone)
    phone.goto(hall.url + "/account/delete/")
    password = phone.get_by_label("Your password")

    password.fill("not my password")
    password.press("Enter")
    expect(phone.get_by_text("That is not your password")).to_be_visible()
    assert "unsent" in phone.evaluate("JSON.stringify(localStorage)")

    password.fill(PASSWORD)
    phone.get_by_role("button", name="Delete the account").click()
    expect(phone.get_by_text("Your account is deleted.")).to_be_visible()
    assert phone.evaluate("({...localStorage})") == {}


@pytest.mark.browser_context_args(service_workers="block")
@pytest.mark.parametrize(("next_in", "recorded"), [("ann", [(12, 7)]), ("bob", [])])
def test_after_a_lapsed_sign_in_a_result_is_sent_only_for_its_writer(
    hall, night, phone, next_in, recorded
):
    sign_in(phone, hall, night.ann.user)
    phone.goto(hall.url + BATTLE + "#result")
    hall.becomes("cut")
    report(phone)
    phone.context.clear_cookies()
    hall.becomes("good")
    phone.wait_for_url("**/login/**")
    sign_in(phone, hall, night.person(next_in).user)
    phone.goto(hall.url + "/account/")
    expect(phone.locator("#unsent .success")).to_have_count(len(recorded))
    assert "close" not in phone.evaluate("JSON.stringify(localStorage)")
    assert scores(night) == recorded


@pytest.mark.browser_context_args(service_workers="block")
def test_someone_who_signs_in_onto_an_error_page_is_not_shown_the_result(hall, night, phone):
    sign_in(phone, hall, night.ann.user)
    phone.goto(hall.url + BATTLE + "#result")
    hall.becomes("cut")
    report(phone)
    next_tab = phone.context.new_page()
    phone.close()
    sign_in(next_tab, hall, night.gm.user)
    hall.becomes("good")
    next_tab.goto(hall.url + "/c/not-theirs/")
    expect(next_tab.get_by_role("heading", name="There is nothing here")).to_be_visible()
    assert next_tab.locator("#unsent .note").count() == 0
    assert "close" not in next_tab.evaluate("JSON.stringify(localStorage)")
    assert scores(night) == []


@pytest.mark.parametrize("state", ["hanging", "site down"])
def test_the_app_opens_on_what_is_saved_when_the_site_does_not_answer(hall, night, phone, state):
    arrive(phone, hall, night.ann)
    hall.becomes(state)
    phone.goto(hall.url, timeout=20_000)
    phone.get_by_role("link", name="Battle 1").click(timeout=15_000)
    expect(phone.get_by_text("This is a copy")).to_be_visible()


@pytest.mark.browser_context_args(service_workers="block")
def test_a_second_result_replaces_the_unsent_one_and_can_be_discarded(hall, night, phone):
    sign_in(phone, hall, night.ann.user)
    phone.goto(hall.url + BATTLE + "#result")
    hall.becomes("cut")
    report(phone)
    phone.locator("#id_attacker").fill("13")
    phone.get_by_role("button", name="Report the result").click()
    expect(phone.locator("#unsent .typed")).to_contain_text("Orks: 13")
    phone.once("dialog", lambda question: question.accept())
    phone.get_by_role("button", name="Discard the result").click()
    hall.becomes("good")
    phone.reload()
    expect(phone.locator("#unsent .note")).to_have_count(0)
    assert scores(night) == []


def test_an_open_page_takes_up_an_upgrade_and_leaves_no_old_script(hall, night, phone, settings):
    arrive(phone, hall, night.ann)
    hall.becomes("cut")
    settings.STATIC_URL = "/static/upgraded/"
    with LiveServer() as upgraded:
        hall.site_port = upgraded.port
        hall.becomes("good")
        expect(phone.locator('script[src="/static/upgraded/js/site.js"]')).to_be_attached()
        new = {"files /static/upgraded/", "pages /static/upgraded/"}
        wait_until(lambda: set(phone.evaluate("caches.keys()")) == new, "the old files to go")
        hall.becomes("cut")
