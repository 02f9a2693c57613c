"""A copy of the sample keeps the limits of the visitor who took it."""

from importlib import import_module

import pytest
from django.apps import apps

from battles.models import Photo
from campaign.lobby import membership
from campaign.models import Campaign, Entry
from magranax.sample import create_sample
from tests.cast import client_of, make_club, make_user
from tests.stories.test_stories import jpeg

pytestmark = pytest.mark.slow


@pytest.fixture
def admin(db):
    create_sample()
    return make_user("Keeper", is_superuser=True)


def take_copy(user):
    return client_of(user).post("/c/sample/copy/", {"seat": 1})


def test_naming_the_admin_a_co_gm_makes_no_room_for_photos(admin, stranger):
    home, visitor = take_copy(stranger).url, client_of(stranger)
    visitor.post(f"{home}desk/members/add-gm/", {"account": "Keeper"})
    assert admin.memberships.get().is_gm

    def add_photos(battle, count):
        visitor.post(f"{home}battles/{battle}/story/", {"photos": [jpeg() for _ in range(count)]})

    for battle in (1, 2, 3):
        add_photos(battle, 12)
    assert Photo.objects.count() == 24

    stranger.can_start_campaigns = True
    stranger.save()
    add_photos(3, 1)
    assert Photo.objects.count() == 25


def test_a_copy_that_was_handed_to_the_admin_still_counts(admin, stranger):
    visitor = client_of(stranger)
    for _ in range(3):
        home = take_copy(stranger).url
    visitor.post(f"{home}desk/members/add-gm/", {"account": "Keeper"})
    member = stranger.memberships.latest("pk")
    visitor.post(f"{home}desk/members/{member.number}/gm/", {"on": "no"})
    assert stranger.memberships.filter(is_gm=True).count() == 2

    take_copy(stranger)

    assert Campaign.objects.exclude(slug="sample").count() == 3


def test_being_named_a_co_gm_uses_up_none_of_ones_copies(admin, stranger):
    for name in "abc":
        membership.appoint_gm(make_club(name, prefix=name).campaign, stranger)
    assert take_copy(stranger).status_code == 302
    assert stranger.memberships.count() == 4


def test_an_upgrade_finds_who_took_each_earlier_copy(admin, stranger):
    home = take_copy(stranger).url
    client_of(stranger).post(f"{home}desk/members/add-gm/", {"account": "Keeper"})
    as_release_1_wrote = "The autopilot takes the other seats’ map decisions."
    Entry.objects.filter(note__startswith="The autopilot takes").update(note=as_release_1_wrote)
    Campaign.objects.update(copied_by=None)
    import_module("campaign.migrations.0003_release_2_rows").find_copies(apps, None)
    assert Campaign.objects.exclude(copied_by=None).get() == stranger.sample_copies.get()
