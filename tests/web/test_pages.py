from django.urls import reverse
from playwright.sync_api import expect

from magranax.accounts import first_admin
from magranax.models import User
from tests.browser import assert_accessible
from tests.processes import PASSWORD


def test_an_admin_sets_up_and_gives_a_reset_link_on_accessible_pages(new_context, live_server, ada):
    page = new_context(timezone_id="Europe/Oslo", viewport={"width": 360, "height": 740}).new_page()
    for path in [
        "/login/",
        "/signup/",
        "/nowhere/",
        reverse("first_admin", args=[first_admin.token()]),
    ]:
        page.goto(live_server.url + path)
        assert_accessible(page)
    page.get_by_label("Name").fill("Keeper")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    expect(page.get_by_text("You are the site's admin")).to_be_visible()
    assert User.objects.get(username="Keeper").time_zone == "Europe/Oslo"

    for path in ["/account/", "/people/"]:
        page.goto(live_server.url + path)
        assert_accessible(page)
    page.get_by_role("button", name="Password-reset link for Ada").click()
    link = page.get_by_label("Link", exact=True).input_value()
    assert_accessible(page)
    page.goto(link)
    expect(page.get_by_text("Your name on this site is Ada")).to_be_visible()
    assert_accessible(page)


def test_opening_the_address_of_a_button_gives_a_page_that_says_what_to_do(client, db):
    response = client.get(reverse("logout"))
    assert (response.status_code, "POST" in response["Allow"]) == (405, True)
    assert "use its button again" in response.text
