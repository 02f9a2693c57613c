"""Objectives, unique tiles and armies when the map is edited or imported again."""

import pytest

from campaign.models import Condition
from tests.desk.forms import text_of
from tests.maps.test_map_pages import HEADER, MOON, confirm, download, opened, save, upload

PAPER = (
    HEADER
    + "Ka,moon,K,A1,hive,900,,{},\nKa,moon,K,A2,plain,500,,{},\nKa,moon,K,A3,plain,500,,tau,\n"
)


@pytest.fixture
def club(club):
    """I-E5, which the primary objective of Chaos names, is also a unique tile."""
    club.campaign.hexes.filter(code="I-E5").update(description="Holy", percent=5)
    return club


def chaos_needs():
    """The hex and the world of the first stage."""
    stage = Condition.objects.filter(
        objective__faction__slug="chaos", objective__aim="primary", stage=1
    )
    return stage.get(kind="hex").hex, stage.get(kind="connected").world


def unique_tiles(club):
    return list(
        club.campaign.hexes.filter(description="Holy", percent=5).values_list("code", flat=True)
    )


def room_above(worlds):
    for hex in worlds[0]["hexes"]:
        hex["column"] += hex["row"] % 2
        hex["row"] += 1


def room_on_the_left(worlds):
    for hex in worlds[0]["hexes"]:
        hex["column"] += 1


def swap_codes(worlds):
    worlds[0]["code"], worlds[1]["code"] = "II", "I"


def armies(club):
    return list(club.campaign.armies.filter(number__gt=3).values_list("name", flat=True))


@pytest.mark.parametrize(
    ("edit", "hex", "world"),
    [(room_above, "I-F5", "I"), (room_on_the_left, "I-E6", "I"), (swap_codes, "II-E5", "II")],
)
def test_objectives_follow_their_hex_and_world_in_the_editor(club, edit, hex, world):
    worlds, seen = opened(club)
    edit(worlds)
    assert save(club, worlds, seen) == {}
    assert (chaos_needs(), unique_tiles(club)) == ((hex, world), [hex])


def test_the_editor_says_who_loses_a_hex_that_is_painted_impassable(club):
    club.campaign.tile_kinds.create(slug="lake", name="lake", icon="droplet", impassable=True)
    club.campaign.hexes.filter(code="I-E4").update(owner=2)
    worlds, seen = opened(club)
    next(hex for hex in worlds[0]["hexes"] if hex["was"] == "I-E4")["tile"] = "lake"
    warning = save(club, worlds, seen)
    assert warning["problems"][0] == "Orks will lose 1 hex that you made impassable."
    assert save(club, worlds, warning["seen"]) == {}
    assert club.game.hex("I-E4").owner is None


def test_the_editor_says_what_goes_with_an_erased_hex_before_it_saves(club):
    club.campaign.hexes.filter(code="I-E5").update(owner=2)
    worlds, seen = opened(club)
    worlds[0]["hexes"] = [hex for hex in worlds[0]["hexes"] if hex["was"] != "I-E5"]
    room_on_the_left(worlds)
    warning = save(club, worlds, seen)
    said = " ".join(warning["problems"])
    assert "objective of Chaos (primary) will name the new I-E5 instead" in said
    assert "with its description and bonus" in said and "Orks will lose 1 hex" in said
    assert unique_tiles(club) == ["I-E5"]
    assert "problems" in save(club, worlds[:2], warning["seen"])  # more than was agreed to
    assert save(club, worlds, warning["seen"]) == {}
    assert club.campaign.hexes.count() == 172


def test_objectives_follow_when_an_older_draft_replaces_another_gms_map(club):
    (mine, seen), (theirs, _) = opened(club), opened(club)
    swap_codes(theirs)
    save(club, theirs, seen)
    assert save(club, mine, save(club, mine, seen)["seen"]) == {}
    assert (chaos_needs(), unique_tiles(club)) == (("I-E5", "I"), ["I-E5"])


@pytest.mark.parametrize(
    ("old", "new", "hex"),
    [
        ("", "", "I-E5"),
        ("Magranax I,", "Primus,", "I-E5"),
        (",I,", ",Z,", "Z-E5"),
        (",I,E5,", ",I,A1,", "I-A1"),
    ],
)
def test_importing_the_campaigns_own_file_keeps_unique_tiles_and_objectives(club, old, new, hex):
    preview = upload(club, download(club).replace(old, new))
    assert "cannot be met" not in preview.text and "also changes" not in preview.text
    assert confirm(club, preview).status_code == 302
    assert (chaos_needs(), unique_tiles(club)) == ((hex, hex.split("-")[0]), [hex])


def test_the_preview_of_another_map_says_what_will_be_lost(club):
    preview = upload(club, MOON.format("").replace(",K,", ",I,").replace("A1", "E5"))
    assert "(I-E5) will be removed, with its description and bonus" in text_of(preview)
    assert "Magranax I will be removed" in text_of(preview) and "will name Ka instead" in text_of(
        preview
    )
    confirm(club, preview)
    assert unique_tiles(club) == []


def test_the_preview_says_that_a_map_with_no_owners_starts_at_turn_one(club):
    confirm(club, upload(club, MOON.format("orks")), first_turn=8)
    preview = text_of(upload(club, MOON.format("")))
    assert "Play will start at turn 1, and not at turn 8" in preview
    assert "Orks is not in this file, so it will lose its hexes" in preview


def test_correcting_an_owners_name_renames_the_army(club):
    confirm(club, upload(club, PAPER.format(*["Bile Tan (eldar)"] * 2)))
    preview = upload(club, PAPER.format(*["Biel-Tan (eldar)"] * 2))
    assert "Bile Tan will be renamed Biel-Tan" in text_of(preview)
    confirm(club, preview)
    assert armies(club) == ["Biel-Tan"]
    assert club.campaign.hexes.filter(owner=4).count() == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (["Biel-Tan (eldar)", "Bile Tan (eldar)"], ["Biel-Tan (eldar)"] * 2),
        (["Biel-Tan (chaos)"] * 2, ["Biel-Tan (eldar)"] * 2),
    ],
)
def test_an_army_that_only_a_mistake_made_is_removed(club, first, second):
    confirm(club, upload(club, PAPER.format(*first)))
    preview = upload(club, PAPER.format(*second))
    assert "has no player, so it will be removed" in text_of(preview)
    confirm(club, preview)
    assert armies(club) == ["Biel-Tan"]
    assert club.campaign.armies.last().faction.slug == "eldar"
