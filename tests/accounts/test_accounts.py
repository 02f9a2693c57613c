from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db.models import F
from django.test import Client
from django.urls import reverse

from magranax.accounts import first_admin, throttle
from magranax.models import User
from tests.cast import HOSTILE, client_of
from tests.processes import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, name="Bea", path="/signup/", **fields):
    return client.post(path, {"username": name, "password": PASSWORD, **fields})


def sign_in(client, name="Ada", password=PASSWORD, **extra):
    return client.post("/login/", {"username": name, "password": password}, **extra)


def test_signing_up_needs_no_email_and_leads_on_to_the_invite(client):
    assert 'value="/join/abc/"' in client.get("/signup/?next=/join/abc/").text
    assert sign_up(client, next="/join/abc/", time_zone="Europe/Oslo").url == "/join/abc/"
    user = get_user(client)
    assert (user.username, user.time_zone, user.may_start_campaigns) == (
        "Bea",
        "Europe/Oslo",
        False,
    )


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org", "people"])
def test_signing_up_never_leads_to_another_site(client, elsewhere):
    assert sign_up(client, next=elsewhere).url == "/"


def test_a_name_may_hold_anything_visible_and_stays_text(client):
    sign_up(client, HOSTILE)
    assert "T&#x27;au &lt;Ø&gt; &amp; @everyone" in client.get("/account/").text
    assert "invisible" in sign_up(Client(), "Be\u200ba").text


def test_a_name_is_taken_in_every_case_and_the_form_keeps_what_was_typed(client):
    sign_up(Client(), "Øyvind")
    page = sign_up(client, "øYVIND", email="o@example.org").text
    assert "Someone already has that name." in page
    assert "o@example.org" in page
    assert User.objects.count() == 1


def test_a_common_password_is_refused(client):
    assert "too common" in sign_up(client, password="password").text


def test_one_address_cannot_make_accounts_without_end(monkeypatch):
    cache.clear()
    monkeypatch.setattr(throttle, "SIGN_UPS_AN_HOUR", 2)
    assert [sign_up(Client(), name).status_code for name in "ABC"] == [302, 302, 200]


def test_signing_in_ignores_case_and_signing_out_needs_a_post(client, ada):
    sign_in(client, "aDA")
    client.get("/logout/")
    assert get_user(client) == ada
    client.post("/logout/")
    assert get_user(client).is_anonymous


def test_signing_in_ignores_the_case_of_any_alphabet(client):
    sign_up(Client(), "Øyvind")
    sign_in(client, "øyvind")
    assert get_user(client).username == "Øyvind"


def test_the_first_admin_link_works_once(client):
    link = reverse("first_admin", args=[first_admin.token()])
    assert sign_up(client, path="/setup/guess/").status_code == 404
    assert sign_up(client, path=link, password="short").status_code == 200
    assert sign_up(client, path=link).status_code == 302
    assert get_user(client).is_superuser
    User.objects.all().delete()
    assert sign_up(Client(), path=link).status_code == 404


def test_there_is_no_first_admin_link_once_there_is_an_admin(client):
    link = reverse("first_admin", args=[first_admin.token()])
    User.objects.create_superuser("Keeper")
    assert client.get(link).status_code == 404
    assert first_admin.token() == ""


def test_the_account_page_changes_email_and_time_zone(client, ada):
    client.force_login(ada)
    fields = {"form": "details", "username": "Ada", "email": "ada@example.org"}
    assert "valid choice" in client.post("/account/", fields | {"time_zone": "Mars"}).text
    client.post("/account/", fields | {"time_zone": "Asia/Tokyo"})
    ada.refresh_from_db()
    assert (ada.email, ada.time_zone) == ("ada@example.org", "Asia/Tokyo")


def test_a_new_name_shows_in_ones_campaigns(club):
    fields = {"form": "details", "username": "Anna", "time_zone": "UTC"}
    client_of(club.ann).post("/account/", fields)
    assert [member.name for member in club.campaign.members.all()] == ["gm", "Anna", "bob"]


def test_the_admin_renames_by_the_same_rules(club, keeper):
    User.objects.create_user("Øyvind")
    admin, page = client_of(keeper), reverse("admin:magranax_user_change", args=[club.ann.user_id])
    assert "already has that name" in admin.post(page, {"username": "øyvind"}).text
    admin.post(page, {"username": "Anna"})
    assert club.campaign.members.get(user__username="Anna").name == "Anna"


def test_dates_are_shown_in_the_readers_time_zone(client, keeper):
    User.objects.update(date_joined="2026-03-01T20:00Z", time_zone="Asia/Tokyo")
    client.force_login(keeper)
    assert "joined 2 Mar 2026" in client.get("/people/").text


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(client, ada):
    other = Client()
    other.force_login(ada)
    client.force_login(ada)
    fields = {"form": "password", "new_password1": "ash and iron", "new_password2": "ash and iron"}
    assert client.post("/account/", fields | {"old_password": "no"}).status_code == 200
    assert client.post("/account/", fields | {"old_password": PASSWORD}).status_code == 302
    assert (get_user(client), get_user(other).is_anonymous) == (ada, True)


@pytest.mark.parametrize(
    "route", ["people", "set_role", "set_sign_up", "give_reset_link", "send_test_mail"]
)
def test_only_the_admin_manages_people(client, ada, route):
    fields = {"name": "Ada", "role": "admin"}
    assert client.post(reverse(route), fields).url.startswith("/login/")
    client.force_login(ada)
    assert client.post(reverse(route), fields).status_code == 403


def test_the_admin_says_who_may_start_campaigns_or_sign_in(client, keeper, ada):
    client.force_login(keeper)
    for role, may in [("gm", True), ("player", False), ("admin", True), ("barred", False)]:
        client.post(reverse("set_role"), {"name": "Ada", "role": role})
        ada.refresh_from_db()
        assert ada.may_start_campaigns == may
    assert sign_in(Client()).status_code == 200


def test_an_admin_cannot_step_down_alone(client, keeper):
    client.force_login(keeper)
    assert client.post(reverse("set_role"), {"name": "Keeper", "role": "player"}).status_code == 403


def fail_five_times(name="Ada", **extra):
    return [sign_in(Client(), name, "wrong", **extra).status_code for _ in range(5)]


def test_a_reset_link_works_once_and_lifts_a_lock(client, keeper, ada):
    fail_five_times()
    client.force_login(keeper)
    link = client.post(reverse("give_reset_link"), {"name": "Ada"}).context["link"]
    phone = Client()
    phone.post(phone.get(link).url, dict.fromkeys(["new_password1", "new_password2"], "ash & iron"))
    assert get_user(phone) == ada
    assert sign_in(Client(), password="ash & iron").status_code == 302
    assert "This link does not work" in Client().get(link).text


def test_five_wrong_passwords_lock_a_name_for_a_quarter_of_an_hour(ada):
    assert fail_five_times() == [200, 200, 200, 200, 429]
    assert "Wait 15 minutes" in sign_in(Client(), " ADA").text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in(Client()).status_code == 302


def test_a_lock_spares_other_names_other_addresses_and_the_owners_browser(client, ada, keeper):
    sign_in(client)
    client.post("/logout/")
    fail_five_times()
    assert sign_in(Client(), "Keeper").status_code == 302
    assert sign_in(Client(), REMOTE_ADDR="127.0.0.2").status_code == 302
    assert sign_in(client).status_code == 302
    assert sign_in(Client()).status_code == 429
