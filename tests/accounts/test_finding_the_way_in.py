"""Whichever way someone takes to signing in, they end on the page that they wanted."""

import re

import pytest
from django.test import Client

from tests.processes import PASSWORD

pytestmark = pytest.mark.django_db


def sign_in_link(response):
    header = response.text.split("</header>")[0]
    return re.search(r'href="(/login/[^"]*)"', header)[1]


@pytest.mark.parametrize("page", ["/signup/", "/login/"])
def test_the_headers_sign_in_link_keeps_an_invite(client, page):
    assert sign_in_link(client.get(page, {"next": "/join/abc/"})) == "/login/?next=/join/abc/"


def test_it_keeps_the_invite_after_a_refused_form(client):
    refused = client.post("/signup/", {"next": "/join/abc/"})
    assert sign_in_link(refused) == "/login/?next=/join/abc/"


def test_it_keeps_the_rest_of_an_address(client):
    assert sign_in_link(client.get("/rules/?preset=club")) == "/login/?next=/rules/%3Fpreset%3Dclub"


def test_it_does_not_lead_back_to_a_dead_reset_link(client):
    assert sign_in_link(client.get("/reset/MQ/used-up/")) == "/login/"


def test_a_reset_link_outlives_a_sign_in_elsewhere_and_works_once(client, keeper, ada):
    client.force_login(keeper)
    link = client.post("/people/reset-link/", {"name": "Ada"}).context["link"]
    Client().post("/login/", {"username": "Ada", "password": PASSWORD})

    browser, new = Client(), "a new long secret"
    browser.post(browser.get(link).url, {"new_password1": new, "new_password2": new})

    ada.refresh_from_db()
    assert ada.check_password(new)
    assert "This link does not work" in Client().get(link, follow=True).text


def test_someone_who_is_already_signed_in_can_carry_on_to_the_invite(client, ada):
    client.force_login(ada)
    assert '<a href="/join/abc/">Carry on as Ada' in client.get("/login/?next=/join/abc/").text


def test_a_barred_player_who_knows_their_password_is_told_why_it_fails(client, ada):
    ada.is_active = False
    ada.save()
    for password, told in ((PASSWORD, True), ("a guess", False)):
        page = client.post("/login/", {"username": "Ada", "password": password}).text
        assert ("has barred this account" in page) == told
