import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from battles.models import Photo, WriteUp
from battles.stories import photos
from campaign.engine.battle.loans import OfferLoan
from campaign.engine.state.factions import Role
from campaign.models import Appointment, Calendar, Campaign, Deadlines, News, Webhook
from campaign.web.files import pictures
from campaign.web.files.raw import BadFile
from magranax.export import copy_campaign, import_campaign, reuse_setup
from tests.cast import HOSTILE, client_of
from tests.export.files import edited, exported, parts, round_trip, zipped
from tests.maps.pictures import give_picture, picture_file
from tests.reports.table import GUARD, ORKS, give, set_battle, tiles


@pytest.fixture
def full(war):
    """A campaign with a row in every table."""
    battle = set_battle(war)
    give(war, GUARD, tiles(war, "II", "bastion")[0])
    war.do(OfferLoan(GUARD, ORKS, "II", Role.ELITES, "For a pint"))
    battle.report(9, 7, comment="Close")
    battle.confirm()
    battle.row.write_ups.create(member=war.ann, text=HOSTILE)
    Image.effect_noise((64, 48), 50).convert("RGB").save(png := io.BytesIO(), "PNG")
    photos.keep(battle.row, war.bob, pictures.read(png.getvalue()), "The last stand")
    News.objects.create(entry=war.campaign.entries.first(), title="War!")
    Appointment.objects.create(attack=battle.row, at=timezone.now(), place="The hall")
    Deadlines.objects.create(campaign=war.campaign, map_minutes=60)
    Calendar.objects.create(campaign=war.campaign).nights.create(turn=2, day=timezone.localdate())
    war.ann.attendance.create(turn=2, coming=True)
    war.campaign.missions.create(number=1, name="Ambush", text=HOSTILE)
    field_an_army(war, battle.row)
    return war


def field_an_army(war, attack):
    campaign, orks = war.campaign, war.ann.army
    profile = {"role": "basic", "full_strength": 10, "points": 90}
    unit = campaign.units.create(number=1, army=orks, name="Boyz", species="ork", **profile)
    roster = attack.rosters.create(army=orks, losses_at=timezone.now())
    roster.fieldings.create(unit=unit, fielded=10, left=4, **profile)
    unit.reinforcements.create(added=3)
    unit.resizings.create(before=10, after=12)
    unit.purchases.create(name="Banner", cost=5)
    unit.hero_requests.create(rank="aspiring")
    campaign.rewards.create(number=99, name="Trophy", cost=7)


def files_in(settings):
    return sorted(path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file())


def test_reports_write_ups_and_photos_travel_with_their_authors(full, stranger):
    arrived = round_trip(full.campaign, stranger)
    battle = arrived.attacks.get()
    assert [(each.kind, each.comment, each.entry.member.name) for each in battle.reports.all()] == [
        ("reported", "Close", "bob"),
        ("confirmed", "", "ann"),
    ]
    assert [(each.member.name, each.text) for each in battle.write_ups.all()] == [("ann", HOSTILE)]
    original, photo = Photo.objects.order_by("pk")
    assert (photo.attack, photo.at, photo.width) == (battle, original.at, 64)
    with photo.image.open() as ours, original.image.open() as theirs:
        assert ours.read() == theirs.read()


def test_a_unit_keeps_its_battles_and_the_next_campaign_only_the_rewards(full, stranger):
    unit = round_trip(full.campaign, stranger).units.get()
    fielding = unit.fieldings.get()
    assert (fielding.lost, fielding.roster.attack.campaign) == (6, unit.campaign)
    following = reuse_setup(full.campaign, stranger, "Next")
    assert (following.units.count(), following.rewards.get(number=99).name) == (0, "Trophy")


def test_deadlines_arrive_paused_and_the_webhook_stays_behind(full, stranger):
    Webhook.objects.create(campaign=full.campaign, address="hush", last_entry=0, last_waiting=0)
    assert b"hush" not in parts(exported(full.campaign))["campaign.json"]
    arrived = round_trip(full.campaign, stranger)
    assert (Deadlines.of(arrived).map_minutes, Deadlines.of(arrived).paused) == (60, True)
    assert {row.deadline for row in arrived.waiting.all()} == {None}
    assert not Deadlines.of(reuse_setup(full.campaign, stranger, "Next")).paused


def test_every_table_is_tried(full):
    emblem = SimpleUploadedFile("emblem.png", picture_file())
    client_of(full.ann).post(reverse("emblem", args=[full.campaign.slug, ORKS]), {"emblem": emblem})
    give_picture(full, "I")
    full.play_until("position")
    tables = json.loads(parts(exported(full.campaign))["campaign.json"])
    assert [name for name, rows in tables.items() if not rows] == []


def test_a_player_reclaims_their_seat_by_its_invite(full, stranger):
    army = round_trip(full.campaign, stranger).armies.get(number=2)
    link = reverse("join", args=[army.invite])
    armies_page = client_of(stranger).get(reverse("armies", args=[army.campaign.slug]))
    assert link.encode() in armies_page.content
    client_of(full.ann).post(link)
    army.refresh_from_db()
    assert army.captain.user == full.ann.user
    assert WriteUp.objects.get(attack__campaign=army.campaign).member == army.captain


@pytest.mark.parametrize(("name", "is_the_same"), [("Gm", True), ("eve", False)])
def test_the_invite_to_a_former_gms_seat_makes_nobody_a_gm(full, stranger, name, is_the_same):
    army = round_trip(full.campaign, stranger).armies.get(number=1)
    before = army.captain
    full.gm.user.username = name
    full.gm.user.save()
    client_of(full.gm).post(reverse("join", args=[army.invite]))
    army.refresh_from_db()
    assert (army.captain.user, army.captain.is_gm) == (full.gm.user, False)
    assert (army.captain == before) is is_the_same


def test_a_copy_has_photo_files_of_its_own(full, stranger, settings):
    copy_campaign(full.campaign, stranger)
    assert len(files_in(settings)) == 4


def test_a_refused_import_leaves_no_photo_behind(full, settings):
    data, before = exported(full.campaign), files_in(settings)
    photo = next(name for name in parts(data) if name.startswith("uploads/"))
    for damaged, cause in (
        (edited(data, lambda tables: tables["entries"][-1].update(by="x")), "bad by"),
        (edited(data, lambda tables: tables["photos"][0].update(image="../key")), "wrongly named"),
        (zipped(parts(data) | {photo: b"<html>"}), "not as it was exported"),
    ):
        with pytest.raises(BadFile, match=cause):
            import_campaign(io.BytesIO(damaged), None)
        assert (files_in(settings), Campaign.objects.count()) == (before, 1)


def test_a_photo_lost_from_the_disk_does_not_stop_the_export(full, settings):
    for path in files_in(settings):
        path.unlink()
    assert round_trip(full.campaign, None).attacks.get().write_ups.count() == 1
