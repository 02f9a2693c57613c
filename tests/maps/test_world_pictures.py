"""The club's own picture: taking it in, who sees it, and everywhere that it must follow."""

import io
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from PIL import Image

from campaign.desk.deletion import delete_campaign
from campaign.forecast.positions import setup_digest
from campaign.journal import store
from campaign.maps.drawing.svg import draw
from campaign.maps.pictures import keeping
from campaign.models import WorldPicture
from campaign.web.files.raw import BadFile
from magranax.export import copy_campaign, import_campaign, reuse_setup
from magranax.hosting.uploads import stored_names
from tests.cast import client_of, make_club
from tests.export.files import edited, exported, round_trip
from tests.maps.pictures import give_picture, page_of, picture_file, save_grid, send_picture
from tests.maps.test_drawing import hexes_in, place
from tests.maps.test_map_pages import confirm, download, opened, save, upload, url


def on_picture(campaign, hex):
    """Where the drawing puts a hex's centre, in percent of the picture's width and height."""
    drawing = draw(store.load_board(campaign), world=hex.split("-")[0])
    group = ElementTree.fromstring(drawing).find(".//{*}image/..")
    left, top, width, height = (float(group[1].get(n)) for n in ("x", "y", "width", "height"))
    (x, y), (moved_x, moved_y) = place(hexes_in(drawing)[hex]), place(group)
    found = 100 * (x - moved_x - left) / width, 100 * (y - moved_y - top) / height
    return pytest.approx(found, abs=0.05)


@pytest.mark.parametrize("size", [(400, 300), (100, 900), (900, 100)])
def test_a_new_picture_has_every_hex_of_its_world_on_it(club, size):
    give_picture(club, "T", picture_file(size=size))
    for hex in club.game.board.worlds["T"].hexes:
        assert all(0 < share < 100 for share in on_picture(club.campaign, hex.id).expected)


def test_the_grid_lies_where_the_gm_put_it(club):
    """The picture is 400 by 300, so ten hexes across are 40 pixels apart, in rows 34.6 apart."""
    give_picture(club, "I")
    save_grid(club, "I")
    assert on_picture(club.campaign, "I-C3") == (25, 8 + 2 * 34.62 / 3)
    save_grid(club, "I", stretch=150)
    assert on_picture(club.campaign, "I-C3") == (25, 8 + 3 * 34.62 / 3)
    save_grid(club, "I", shape="flat")  # columns are 40 apart, and the hexes in one 46.2
    assert on_picture(club.campaign, "I-C4") == (25, 8 + 3 * 46.22 / 3)


def test_covering_adds_a_hex_wherever_a_centre_is_on_the_picture(club):
    """Four across are 100 pixels apart, in rows at 30, 117, 203 and 290."""
    before = set(club.campaign.hexes.filter(world__code="T").values_list("code", "tile"))
    give_picture(club, "T")
    save_grid(club, "T", across=4, left=15, top=10, cover="on")
    after = set(club.campaign.hexes.filter(world__code="T").values_list("code", "tile"))
    places = "A1 A2 A3 A4 B1 B2 B3 C1 C2 C3 C4 D1 D2 D3"
    assert before < after
    assert dict(after).keys() == {f"T-{name}" for name in places.split()} | dict(before).keys()


def test_a_grid_past_the_limits_is_refused_and_nothing_changes(club):
    give_picture(club, "T")
    hexes, placed = club.campaign.hexes.count(), WorldPicture.objects.get().picture
    assert "more than 5,000 hexes" in save_grid(club, "T", across=200, cover="on").text
    for bad in ({"across": 0}, {"left": "nan"}, {"stretch": "tall"}, {"top": ""}):
        assert save_grid(club, "T", **bad).status_code == 422
    assert (club.campaign.hexes.count(), WorldPicture.objects.get().picture) == (hexes, placed)


def test_in_play_the_picture_and_grid_can_change_but_no_hex_is_added(war):
    hexes = war.campaign.hexes.count()
    give_picture(war, "T")
    save_grid(war, "T", shape="flat", cover="on")
    world = war.game.board.worlds["T"]
    assert (world.flat_topped, world.picture.across) == (True, 10)
    assert war.campaign.hexes.count() == hexes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "It is not a JPEG"),
        (lambda: picture_file("busy")[:-900], "damaged or was cut short"),
        (lambda: picture_file(size=(99, 400)), "at 99 by 400 pixels"),
        (lambda: picture_file(size=(4400, 3000)), "over 13 megapixels"),
        (lambda: bytes(21 * 2**20), "over 20 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_the_cause_and_the_old_one_stays(club, data, cause):
    old = give_picture(club, "I")
    response = send_picture(club, "I", data(), "ours.png")
    assert response.status_code == 422
    assert "ours.png was not added." in response.text and cause in response.text
    assert stored_names() == {old.image.name} == {WorldPicture.objects.get().image.name}


def test_a_picture_and_its_grid_put_no_forecast_out_of_date(club):
    before = setup_digest(club.campaign)
    give_picture(club, "I")
    assert save_grid(club, "I", shape="flat").status_code == 302
    assert setup_digest(club.campaign) == before


def test_a_map_holds_only_so_many_pictures(club, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_IN_A_CAMPAIGN", 2)
    give_picture(club, "I"), give_picture(club, "II")
    assert "A map holds 2 pictures" in send_picture(club, "T").text
    assert len(stored_names()) == 2
    assert send_picture(club, "I").status_code == 302


def test_a_sharper_copy_keeps_the_grid_and_no_file_outlives_its_use(
    club, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        give_picture(club, "I"), give_picture(club, "T")
        save_grid(club, "I", across=12.5)
        new = give_picture(club, "I", picture_file(size=(3200, 2400)))
        client_of(club.gm).post(page_of(club, "T"), {"do": "remove"})
    assert (new.across, new.width, stored_names()) == (12.5, 2400, {new.image.name})
    with django_capture_on_commit_callbacks(execute=True):
        delete_campaign(club.campaign)
    assert stored_names() == set()


def test_the_picture_is_as_private_as_the_campaign(club, stranger):
    address, other = give_picture(club, "I").address, make_club("Other", prefix="x")

    def statuses():
        return [client_of(who).get(address).status_code for who in (club.ann, stranger, None)]

    assert statuses() == [200, 404, 302]
    elsewhere = address.replace(club.campaign.slug, other.campaign.slug)
    assert client_of(other.gm).get(elsewhere).status_code == 404
    club.campaign.public = True
    club.campaign.save()
    assert statuses() == [200, 200, 200]


@pytest.mark.slow
def test_the_picture_is_on_the_pages_and_inside_the_files(war):
    row = give_picture(war, "I")
    client = client_of(war.ann)
    for path in (war.campaign.get_absolute_url(), url("timelapse", war), url("screen", war)):
        assert f'<image href="{row.address}"' in client.get(path).text
    inside = re.search(r'"data:image/jpeg;base64,([^"]+)', client.get(url("map-svg", war)).text)
    with row.image.open() as file:
        assert b64decode(inside[1]) == file.read()
    png = Image.open(io.BytesIO(client.get(url("map-png", war)).content)).convert("RGB")
    colours = png.getcolors(2**24)
    assert sum(n for n, (r, g, b) in colours if min(r, b) > 200 and g < 20) > 50_000


@pytest.mark.slow
def test_the_picture_is_under_both_maps_of_an_appraisal(war):
    address = give_picture(war, "I").address
    war.play_until(lambda game: game.appraisal == 1 and game.phase == "turn")
    page = client_of(war.ann).get(reverse("appraisal", args=[war.campaign.slug, 1])).text
    assert page.count(f'<image href="{address}"') == 2


@pytest.mark.slow
def test_a_picture_lost_from_the_disk_breaks_nothing_and_verify_says_so(war):
    row = give_picture(war, "I")
    row.image.storage.delete(row.image.name)
    client = client_of(war.ann)
    assert client.get(row.address).status_code == 404
    assert client.get(url("map-png", war)).status_code == 200
    assert round_trip(war.campaign, None).worlds.filter(picture__isnull=False).count() == 0
    with pytest.raises(CommandError, match="Upload the picture of Magranax I again"):
        call_command("verify", stdout=io.StringIO())


@pytest.mark.parametrize("make", [round_trip, copy_campaign, lambda *a: reuse_setup(*a, "Next")])
def test_an_export_a_copy_and_a_reused_set_up_have_the_picture_in_place(war, stranger, make):
    ours = give_picture(war, "I", picture_file("busy"))
    save_grid(war, "I", shape="flat", across=12.25, stretch=104)
    made = make(war.campaign, stranger)
    theirs = WorldPicture.objects.get(world__campaign=made)
    assert on_picture(made, "I-E5").expected == on_picture(war.campaign, "I-E5")
    assert theirs.image.name != ours.image.name
    with ours.image.open() as one, theirs.image.open() as other:
        assert one.read() == other.read()


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"across": 0}, "bad across"), ({"world": 99}, "bad world"), ({"image": ""}, "wrongly named")],
)
def test_an_export_with_a_bad_picture_leaves_nothing_behind(club, change, cause):
    name = give_picture(club, "I").image.name
    data = edited(exported(club.campaign), lambda t: t["world_pictures"][0].update(change))
    with pytest.raises(BadFile, match=cause):
        import_campaign(io.BytesIO(data), None)
    assert stored_names() == {name}


@pytest.mark.parametrize("shape", ["pointy", "flat"])
def test_making_room_and_a_new_code_leave_each_hex_where_it_was_on_the_picture(club, shape):
    give_picture(club, "I")
    save_grid(club, "I", shape=shape)
    before = on_picture(club.campaign, "I-E5").expected
    worlds, seen = opened(club)
    worlds[0]["code"] = "Z"
    for hex in worlds[0]["hexes"]:
        hex.update(row=hex["row"] + 2, column=hex["column"] + 1)
    assert save(club, worlds, seen) == {}
    assert on_picture(club.campaign, "Z-G6") == before


def test_an_import_that_keeps_the_world_keeps_its_picture(club):
    address = give_picture(club, "I").address
    save_grid(club, "I", shape="flat")
    before = on_picture(club.campaign, "I-E5").expected
    preview = upload(club, download(club).replace(",500,", ",600,"))
    assert address in preview.text
    confirm(club, preview)
    assert club.campaign.hexes.filter(points=600).exists()
    assert on_picture(club.campaign, "I-E5") == before


def test_a_world_painted_afresh_keeps_its_picture_and_a_removed_one_warns_first(
    club, django_capture_on_commit_callbacks
):
    kept, _ = give_picture(club, "T"), give_picture(club, "I")
    worlds, seen = opened(club)
    (tathrun,) = (world for world in worlds if world["code"] == "T")
    tathrun["hexes"] = [{"row": 5, "column": 5, "tile": "plain", "points": 500, "name": ""}]
    warning = save(club, [tathrun], seen)
    assert [each for each in warning["problems"] if "picture" in each] == [
        "The picture of Magranax I will be removed with that world."
    ]
    with django_capture_on_commit_callbacks(execute=True):
        assert save(club, [tathrun], warning["seen"]) == {}
    assert stored_names() == {kept.image.name} == {WorldPicture.objects.get().image.name}
