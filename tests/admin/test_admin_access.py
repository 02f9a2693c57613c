import pytest
from django.urls import reverse

from campaign.lobby import membership
from magranax.models import User
from tests.cast import client_of, make_club, make_user
from tests.desk.forms import Form, admin_url, at, last_entry, list_url, text_of

pytestmark = pytest.mark.slow

ROWS = [
    ("campaign",),
    ("faction", "eldar"),
    ("objective", "orks", "primary"),
    ("artifact", "1"),
    ("hex", "I-E5"),
    ("army", "2"),
]


def every_page(club):
    yield f"/admin/?campaign={club.campaign.slug}"
    for row in ROWS:
        yield from (list_url(club, row[0], page) for page in ("changelist", "add"))
        yield from (admin_url(club, *row, page=page) for page in ("change", "delete", "history"))


def test_only_its_own_gms_reach_any_page_of_a_campaigns_panel(club):
    rival, boss = make_club("Another", prefix="x").gm, make_user("boss", is_superuser=True)
    before = club.campaign.entries.count()
    for who, status in [(None, 302), (club.ann, 403), (rival, 404), (boss, 404)]:
        client = client_of(who)
        for url in every_page(club):
            for response in (client.get(url), client.post(url, {"post": "yes", "name": "Mine"})):
                assert response.status_code == status, (who, url)
                assert status != 302 or response.url.startswith("/login/")
    assert club.campaign.entries.count() == before


def test_a_gm_who_is_not_staff_sees_only_their_own_campaign(club):
    other = make_club("Secret War", prefix="x")
    other.campaign.factions.update(name="Secret Faction")
    other.campaign.armies.update(name="Secret Army")
    other.campaign.worlds.update(name="Secret World")
    other.campaign.artifacts.update(name="Secret Relic")
    other.campaign.hexes.update(name="Secret Place")
    assert not club.gm.user.is_staff
    client = client_of(club.gm)
    urls = ["/admin/", list_url(club, "hex") + "&q=Secret+Place&show=unique&world=I"]
    for row in ROWS:
        urls += [list_url(club, row[0]), admin_url(club, *row)]
    for url in urls:
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        assert "Secret" not in response.text.replace("Secret+Place", "").replace(
            '"Secret Place', ""
        )
        assert club.campaign.invite not in response.text


@pytest.mark.parametrize("lookup", ["campaign__secret__startswith=t", "invite=", "pk__gt=0"])
def test_a_list_takes_no_look_up_but_its_own_filters(club, lookup):
    assert client_of(club.gm).get(f"{list_url(club, 'army')}&{lookup}").status_code == 400


def test_a_player_cannot_be_given_another_campaigns_faction(club):
    foreign = make_club("Another", prefix="x").campaign.factions.get(slug="eldar")
    response = Form(club.gm, admin_url(club, "army", "2")).send(faction=foreign.pk)
    assert "Select a valid choice" in text_of(response)


def test_a_gm_cannot_reach_accounts_or_name_gms_elsewhere(club):
    client = client_of(club.gm)
    for url in [
        reverse("admin:magranax_user_changelist"),
        reverse("admin:magranax_user_change", args=[club.ann.user_id]),
        reverse("admin:magranax_user_delete", args=[club.ann.user_id]),
        reverse("admin:magranax_user_history", args=[club.ann.user_id]),
        reverse("admin:name-gm"),
    ]:
        assert client.get(url).status_code == 403


def test_the_site_admin_names_a_new_gm_for_a_campaign_that_has_lost_its_own(war):
    war.play_until(lambda game: game.turn == 2)
    campaign, boss = war.campaign, make_user("boss", is_superuser=True)
    User.objects.filter(username__in=["ann", "gm"]).delete()

    form = Form(boss, reverse("admin:name-gm"))
    assert list(membership.campaigns_without_gm()) == [campaign]
    assert "Without a GM" in form.text
    form.save(campaign=campaign.slug, user="bob")
    assert last_entry(war).note == "The admin of this site made bob a GM."
    assert "Was played by ann" in Form(war.bob, at(war, "armies")).text
    waiting = war.waiting("attack")
    Form(war.bob, at(war, "pass-for", waiting.number)).save(reason="Gone")
    assert war.waiting("attack") != waiting
