import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.data.emblems import EMBLEMS
from campaign.data.factions import FACTIONS
from campaign.models import ArmyEmblem
from campaign.web.files import pictures
from magranax.export import export_campaign, import_campaign
from magranax.hosting.uploads import stored_names
from magranax.management.commands.verify import Command
from magranax.packs.shipped import shipped_pack
from tests.cast import client_of, make_club
from tests.desk.forms import Form, admin_url, last_entry
from tests.maps.pictures import picture_file
from tests.reports.table import set_battle
from tests.test_every_page_in_a_browser import EXPORT

BASE = "/c/the-test-war/"
ORKS = BASE + "seats/2/emblem/"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def send(who, data=None, url=ORKS):
    file = SimpleUploadedFile("badge.png", picture_file() if data is None else data)
    return client_of(who).post(url, {"emblem": file})


def kept(who, image):
    image.save(out := io.BytesIO(), "PNG")
    assert send(who, out.getvalue()).status_code == 302
    return Image.open(io.BytesIO(ArmyEmblem.objects.get().image.read()))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_every_shipped_faction_has_an_emblem_to_itself():
    borne = [faction.emblem for faction in FACTIONS.values()]
    borne += [row["emblem"] for row in shipped_pack("tarrowmark").tables["factions"]]
    assert len(set(borne)) == 13 and set(borne) < set(EMBLEMS) - {"banner"}


def test_a_gm_picks_a_factions_emblem_and_its_armies_show_it(war):
    client, form = client_of(war.gm), Form(war.gm, admin_url(war, "faction", "orks"))
    assert form.send(emblem="eagle").status_code != 302
    form.save(emblem="spider")
    assert "emblem from Crossed cleavers to Spider" in last_entry(war).note
    for page in ("factions/", "standings/"):
        text = client.get(BASE + page).text
        assert EMBLEMS["spider"].drawing in text and EMBLEMS["cleavers"].drawing not in text


def test_an_upload_shows_in_the_standings_on_a_battles_page_and_at_home(war):
    battle = set_battle(war)
    send(war.ann)
    address = ArmyEmblem.objects.get().address
    for page in (BASE + "standings/", battle.url, BASE + "factions/orks/", "/"):
        assert address in client_of(war.ann).get(page).text, page


def test_an_upload_is_as_private_as_the_campaign(club, stranger):
    send(club.ann)
    address = ArmyEmblem.objects.get().address
    other = make_club("Elsewhere", prefix="x")
    assert client_of(club.bob).get(address)["Content-Type"] == "image/jpeg"
    assert client_of(stranger).get(address).status_code == 404
    assert client_of(other.gm).get(address.replace(BASE, "/c/elsewhere/")).status_code == 404
    assert address not in client_of(None).get(f"/join/{club.campaign.invite}/").text


def test_the_player_and_the_gm_remove_it_and_no_file_is_left(club, committing):
    for remover in (club.ann, club.gm):
        with committing():
            send(club.ann)
            send(club.ann)
        assert len(stored_names()) == 1
        assert send(club.bob).status_code == 403
        assert client_of(club.bob).post(ORKS + "remove/").status_code == 403
        with committing():
            assert [client_of(remover).post(ORKS + "remove/").status_code for _ in "12"] == [
                302
            ] * 2
        assert not stored_names() and not ArmyEmblem.objects.exists()


def test_an_army_that_leaves_takes_its_file_with_it(club, committing):
    send(club.ann)
    with committing():
        client_of(club.ann).post(BASE + "seats/2/leave/")
    assert not stored_names()


@pytest.mark.parametrize(("design", "is_dark"), [("white", True), ("black", False)])
def test_a_design_on_a_clear_background_gets_a_ground_that_shows_it(club, design, is_dark):
    image = Image.new("RGBA", (300, 200))
    image.paste(design, (20, 20, 120, 70))
    square = kept(club.ann, image).convert("L")
    assert square.size == (120, 120)
    assert (square.getpixel((2, 2)) < 50, square.getpixel((60, 60)) > 200) == (is_dark, is_dark)


def test_a_wide_design_is_kept_whole_and_a_photo_is_cropped(club):
    image = Image.new("RGB", (300, 100), BLUE)
    image.paste(RED, (10, 30, 290, 70))
    whole = kept(club.ann, image)
    assert whole.size == (300, 300)
    assert (whole.getpixel((30, 150)), whole.getpixel((150, 10))) == (near(RED), near(BLUE))
    image.paste(RED, (0, 0, 150, 100))
    assert kept(club.ann, image).size == (100, 100)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"<svg/>", "badge.png was not uploaded. It is not a JPEG"),
        (picture_file()[:200], "damaged or was cut short"),
        (b"", "is empty"),
        (bytes(pictures.MAX_MB * 2**20 + 1), "over 20 MB"),
    ],
    ids=["svg", "cut", "empty", "large"],
)
def test_a_bad_file_is_refused_and_the_old_emblem_stays(club, data, why):
    send(club.ann)
    before = stored_names()
    response = send(club.ann, data)
    assert response.status_code == 422 and why in response.text
    assert stored_names() == before == {ArmyEmblem.objects.get().image.name}


def test_an_export_carries_the_emblem_unchanged(war):
    send(war.ann, picture_file("busy"))
    original = ArmyEmblem.objects.get().image.read()
    export_campaign(war.campaign, out := io.BytesIO())
    copy = import_campaign(out, war.gm.user)
    assert copy.armies.get(number=2).emblem.image.read() == original
    assert len(stored_names()) == 2


def test_verify_names_the_army_whose_emblem_is_lost(club):
    send(club.ann)
    Path(ArmyEmblem.objects.get().image.path).unlink()
    assert "Upload the emblem of Orks again" in Command().check_pictures()
    assert client_of(club.ann).get(ArmyEmblem.objects.get().address).status_code == 404


def test_the_factions_of_an_export_from_release_1_get_their_emblems(stranger):
    with EXPORT.open("rb") as file:
        assert import_campaign(file, stranger).factions.get(slug="orks").emblem == "cleavers"
