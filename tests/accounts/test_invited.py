import pytest
from django.test import Client
from django.urls import reverse

from campaign.data.colours import COLOURS
from campaign.data.presets import CLUB
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member, create_campaign
from campaign.models import By
from magranax.models import Site, User
from tests.processes import PASSWORD


def gets_in(destination):
    name = f"Player {User.objects.count()}"
    Client().post("/signup/", {"username": name, "password": PASSWORD, "next": destination})
    return User.objects.filter(username=name).exists()


@pytest.fixture
def war(ada):
    war = create_campaign("War", CLUB, slug="war", invite="everyone")
    add_member(war, ada, is_gm=True)
    enrolment.add_army(war, By.AUTOPILOT, war.factions.first(), "Host", next(iter(COLOURS)))
    war.armies.update(invite="one-seat")
    return war


def test_only_the_admin_closes_and_opens_signing_up(client, keeper, ada):
    client.force_login(ada)
    assert client.post(reverse("set_sign_up"), {"who": "invited"}).status_code == 403
    assert gets_in("/")
    client.force_login(keeper)
    client.post(reverse("set_sign_up"), {"who": "invited"})
    assert not gets_in("/")
    assert "You need an invite" in Client().get("/signup/").text
    client.post(reverse("set_sign_up"), {"who": "anyone"})
    assert gets_in("/")


def test_a_closed_site_lets_in_those_with_a_working_invite(war):
    Site.change(invited_only=True)
    assert gets_in("/join/everyone/")
    assert gets_in("/join/one-seat/")
    for other in ["/join/guess/", "/join//", "/join/\0/", "/c/war/", "/nowhere"]:
        assert not gets_in(other)
    User.objects.filter(username="Ada").update(is_active=False)
    assert not gets_in("/join/everyone/")


@pytest.mark.parametrize("route", ["set_role", "give_reset_link"])
def test_the_people_page_refuses_a_name_with_a_nul(client, keeper, route):
    client.force_login(keeper)
    assert client.post(reverse(route), {"name": "A\0da", "role": "gm"}).status_code == 400
