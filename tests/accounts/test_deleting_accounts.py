"""Deleting an account, by its owner or by the site's admin."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image

from battles.models import Photo, WriteUp
from battles.stories import photos
from campaign.data.presets import CLUB
from campaign.engine.steps.turns import Pass
from campaign.journal import history
from campaign.lobby import membership
from campaign.lobby.creating import add_member, create_campaign
from campaign.models import Campaign
from campaign.web.files.pictures import Picture
from magranax.export import export_campaign, import_campaign
from magranax.models import User
from tests.cast import PASSWORD, client_of, make_user
from tests.desk.forms import Form, last_entry, text_of

OWN = "/account/delete/"


@pytest.fixture
def boss(db):
    return make_user("boss", is_superuser=True)


def exists(name):
    return User.objects.filter(username=name).exists()


def read(club, page):
    return text_of(client_of(club.bob).get(f"/c/{club.campaign.slug}/{page}/"))


def test_a_player_deletes_their_account_and_the_gm_plays_on_for_them(war):
    assert OWN in client_of(war.ann).get("/account/").text
    form = Form(war.ann, OWN)
    assert "stays in the campaign, and the GM plays it" in form.text

    form.save(password=PASSWORD)

    assert not exists("ann")
    assert "Your account is deleted" in form.client.get("/").text
    told = "The player of Orks deleted their account. Orks is now played by the GM."
    assert told in read(war, "chronicle")
    for page in ("standings", "chronicle", "setup"):
        assert not re.search(r"\bann\b", read(war, page))
    while war.waiting("attack").army_number != 2:
        war.do(Pass(war.waiting("attack").army_number))
    assert war.do(Pass(2)).by == "gm"
    assert history.mismatches(war.campaign) == []
    export_campaign(war.campaign, file := io.BytesIO())
    file.seek(0)
    assert "ann" not in import_campaign(file, war.gm.user).members.values_list("name", flat=True)


def test_one_of_a_team_is_told_that_the_team_plays_on(teams):
    text = text_of(client_of(teams.ann).get("/account/delete/"))
    assert "the rest of its team plays on" in text and "the GM plays it" not in text


def test_the_admin_deletes_an_account_in_the_same_way(war, boss):
    assert "/people/delete/?name=ann" in client_of(boss).get("/people/").text
    Form(boss, "/people/delete/?name=ann").save(password=PASSWORD)
    assert not exists("ann")
    assert "The admin of this site deleted the account of the player of Orks." in read(
        war, "chronicle"
    )
    assert not re.search(r"\bann\b", read(war, "standings"))


def test_the_admin_panel_has_no_other_way_to_delete_an_account(club, boss):
    client, url = client_of(boss), "/admin/magranax/user/"
    client.post(f"{url}{club.ann.user_id}/delete/", {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": club.ann.user_id, "post": "yes"}
    client.post(url, chosen)
    assert exists("ann")


def test_nobody_else_can_delete_an_account(club):
    for who, status in ((None, 302), (club.gm, 403)):
        answer = client_of(who).post("/people/delete/?name=ann", {"password": PASSWORD})
        assert answer.status_code == status
    assert "not your password" in Form(club.ann, OWN).send(password="a guess").text
    assert exists("ann")


def test_the_last_admin_must_name_another_first(boss):
    make_user("barred", is_superuser=True, is_active=False)
    form = Form(boss, OWN)
    assert "only admin" in form.text
    form.send(password=PASSWORD)
    assert exists("boss")
    make_user("heir", is_superuser=True)
    Form(boss, OWN).save(password=PASSWORD)
    assert not exists("boss")


def test_the_only_gm_picks_the_next(war):
    form, field = Form(war.gm, OWN), f"gm-{war.campaign.slug}"
    assert "has no other GM" in form.text
    assert form.send(password=PASSWORD).status_code == 422
    assert form.send({field: war.gm.number}, password=PASSWORD).status_code == 422

    form.save({field: war.bob.number}, password=PASSWORD)

    assert list(war.campaign.members.filter(is_gm=True)) == [war.bob]
    assert "bob is now a GM." in read(war, "chronicle")


def test_a_co_gm_with_no_army_just_leaves(club, stranger):
    membership.appoint_gm(club.campaign, stranger)
    Form(stranger, OWN).save(password=PASSWORD)
    assert last_entry(club).note == "A GM deleted their account."


def test_a_campaign_with_nobody_else_in_it_goes_too(stranger):
    create_campaign("My Own War", CLUB, stranger)
    form = Form(stranger, OWN)
    assert re.search("Deleted with the account.*My Own War.*Export it first", form.text)
    form.save(password=PASSWORD)
    assert not Campaign.objects.exists()


def test_a_campaign_that_the_page_did_not_list_is_not_deleted(club):
    form = Form(club.gm, OWN)
    for member in (club.ann, club.bob):
        membership.remove_member(club.campaign, club.gm, member)

    answer = form.send({f"gm-{club.campaign.slug}": club.bob.number}, password=PASSWORD)

    assert "have changed since this page was opened" in answer.text
    assert exists("gm") and Campaign.objects.exists()


def test_a_refusal_undoes_what_was_done_to_earlier_campaigns(club):
    later = create_campaign("A Later War", CLUB, club.ann.user)
    form = Form(club.ann, OWN)
    membership.appoint_gm(later, club.bob.user)
    assert form.send(password=PASSWORD).status_code == 422
    assert club.campaign.armies.get(number=2).played_by == "ann"


def test_a_copy_of_the_sample_goes_unless_someone_else_plays_in_it(club, boss):
    alone = create_campaign("A Copy", CLUB, club.gm.user, copied_by=club.gm.user)
    add_member(alone, boss, is_gm=True)
    club.gm.user.sample_copies.add(club.campaign)

    form = Form(boss, "/people/delete/?name=gm")
    assert re.search(r"A Copy</b> <span[^>]*>\(a copy of the sample", form.text)
    form.save({f"gm-{club.campaign.slug}": club.ann.number}, password=PASSWORD)

    assert list(Campaign.objects.all()) == [club.campaign] == [*club.ann.user.sample_copies.all()]


@pytest.mark.parametrize("remove", [True, False])
def test_photos_and_write_ups_stay_unless_the_box_is_ticked(
    war, remove, django_capture_on_commit_callbacks
):
    war.play_until("report")
    battle = war.campaign.attacks.first()
    Image.new("RGB", (8, 8)).save(jpeg := io.BytesIO(), "JPEG")
    picture = Picture(jpeg=jpeg.getvalue(), thumbnail=jpeg.getvalue(), width=8, height=8)
    hers, _ = (photos.keep(battle, member, picture) for member in (war.ann, war.bob))
    for member in (war.ann, war.bob):
        battle.write_ups.create(member=member, text="A close fight.")
    form = Form(war.ann, OWN)
    assert "Also remove the 1 photo and 1 write-up" in form.text

    with django_capture_on_commit_callbacks(execute=True):
        form.save(password=PASSWORD, with_stories="on" if remove else None)

    assert Photo.objects.count() == WriteUp.objects.count() == (1 if remove else 2)
    assert Path(hers.image.path).exists() != remove
    assert ("Former member 2" in read(war, f"battles/{battle.number}")) != remove
