"""A bad pack is refused with its cause. Nothing is made, and nothing typed is lost."""

import pytest

from campaign.models import Campaign, Faction, Hex
from magranax.packs import files
from tests.export.files import exported, parts, zipped
from tests.maps.pictures import give_picture
from tests.packs.starting import edited, packed, send

ANOTHER_WORLD = {"code": "Z", "name": "Zed", "number": 9}


def refusal(organiser, data):
    page = send(organiser, data, people=9, scoring="hundred")
    assert page.status_code == 422
    assert (Campaign.objects.count(), Hex.objects.count(), Faction.objects.count()) == (1, 173, 7)
    form = page.context["form"]
    assert [form[name].value() for name in ("name", "people", "scoring", "start")] == [
        "Winter",
        "9",
        "hundred",
        "file",
    ]
    (error,) = form.errors["pack"]
    return error


def change(table, place=0, **values):
    return lambda tables: tables[table][place].update(values)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda t: t.update(members=[{"name": "Eve"}]), "“members”, and a pack holds only set-up"),
        (lambda t: t.update(dragons=[{}]), "knows no table “dragons”"),
        (lambda t: t.update(hexes=7), "“hexes” is not a list of rows"),
        (lambda t: t.pop("campaign"), "exactly one campaign"),
        (lambda t: t.pop("hexes"), "a map has 1 to 5,000 hexes"),
        (lambda t: t.update(factions=t["factions"] * 15), "105 rows of factions, and the most is"),
        (lambda t: t["hexes"].append(t["hexes"][1]), "rows 2 and 174 of hexes have the same code"),
        (lambda t: t["factions"][1].pop("name"), "row 2 of factions, “name” is missing"),
        (lambda t: t["worlds"].append(t["worlds"][0] | ANOTHER_WORLD), "has no hexes"),
        (lambda t: t.update(missions=[{"number": 2, "name": "Raid"}]), "missions must be numbered"),
        (change("campaign", phase="ended"), "“phase”, which no pack holds"),
        (change("campaign", public=True), "“public”, which no pack holds"),
        (change("campaign", secret="known"), "knows no column “secret”"),
        (change("campaign", major_margin=9), "must need a bigger lead"),
        (change("campaign", ruleset="chess"), "rule set “chess”, which this site lacks"),
        (change("campaign", starting_hexes=0), "bad starting_hexes"),
        (change("hexes", 4, owner=1), "row 5 of hexes has “owner”"),
        (change("hexes", points=2.5), "bad points: it is not a whole number"),
        (change("hexes", tile="swamp"), "unknown tile “swamp”"),
        (change("hexes", world=99), "it names row 99 of worlds, but that table has 6 rows"),
        (change("hexes", world="I"), "bad world: it must be the number of a row of worlds"),
        (change("hexes", code="I-Z9"), "I-Z9 is not that of its place"),
        (change("tile_kinds", 1, colour='red" onload="x'), "needs one like #4fc27a"),
        (change("factions", name=["Orks"]), "bad name: it is not text"),
        (change("factions", name="Orks\nBcc: eve"), "bad name: it has a line break"),
        (change("factions", backstory="x" * 4001), "longer than 4,000 characters"),
        (change("factions", name=True), "bad name: it is not text"),
        (change("worlds", name=" "), "row 1 of worlds has a bad name: it is empty"),
        (change("worlds", 1, name="magranax i"), "two worlds are called “magranax i”"),
        (change("worlds", 1, number=1), "two worlds have the number 1"),
        (change("factions", name="orks"), "two factions are called “Orks”"),
        (change("tile_kinds", 2, name="Hive"), "two tiles are called “Hive”"),
        (change("tile_kinds", 1, impassable=True), "“hive” is impassable, so it can have no other"),
        (change("hexes", column=10_000, code="I-A10000"), "I-A10000 lies beyond ZZZ9999"),
        (lambda t: t.pop("conditions"), "objective of “Imperial Guard” has no conditions"),
        (change("conditions", scope="map"), "has a condition with a world, but its scope is not"),
        (change("conditions", hex="I-E5"), "with a hex, which the kind “hexes” does not use"),
        (change("conditions", stage=3), "primary objective of “Imperial Guard” must number"),
        (change("conditions", tiers="many"), "tiers that are not a list"),
        (change("conditions", kind="share", amount=101), "A percentage is at most 100"),
    ],
)
def test_bad_tables(club, organiser, edit, cause):
    assert cause in refusal(organiser, edited(packed(club.campaign), edit))


def test_bad_files(club, organiser):
    data = packed(club.campaign)
    for bad, cause in [
        (b"world,hex\nI,A1\n", "This is not a pack"),
        (zipped({"notes.txt": "Hello"}), "This is not a pack"),
        (data[:-40], "cut short"),
        (b"", "empty"),
        (exported(club.campaign), "a whole campaign’s export"),
        (edited(data, version=2), "its version is 2, and this site reads up to 1"),
        (edited(data, export_version=99), "newer Magranax"),
        (edited(data, version="1"), "no proper “version”"),
        (zipped({"manifest.json": parts(data)["manifest.json"]}), "campaign.json is missing"),
        (zipped(parts(data) | {"campaign.json": '{\n"hexes": [,]}'}), "at line 2, column 11"),
        (zipped(parts(data) | {"campaign.json": '"Été"'.encode("cp1252")}), "not saved as UTF-8"),
        (zipped(parts(data) | {"campaign.json": "[" * 100_000}), "do not make a campaign"),
    ]:
        assert cause in refusal(organiser, bad)


def test_the_limits_are_stated(club, organiser, monkeypatch):
    contents = parts(packed(club.campaign))
    too_long = contents | {"campaign.json": b" " * (10 * 2**20 + 1)}
    assert "campaign.json is larger than 10 MB" in refusal(organiser, zipped(too_long))
    monkeypatch.setattr(files, "MAX_PACK_MB", 1)
    assert "larger than 1 MB" in refusal(organiser, zipped(contents | {"x": bytes(2**20)}))


def test_a_refused_pack_leaves_no_picture_behind(club, organiser, settings):
    give_picture(club, "I")
    data, before = packed(club.campaign), list(settings.MEDIA_ROOT.rglob("*.jpg"))
    picture = next(name for name in parts(data) if name.startswith("uploads/"))
    for bad, cause in [
        (edited(data, change("campaign", major_margin=9)), "its settings disagree"),
        (edited(data, change("world_pictures", image="../key")), "wrongly named"),
        (zipped(parts(data) | {picture: b"<svg/>"}), "not as it was exported"),
    ]:
        assert cause in refusal(organiser, bad)
        assert list(settings.MEDIA_ROOT.rglob("*.jpg")) == before


def test_a_file_must_be_chosen(organiser):
    assert "Choose the pack’s file" in send(organiser, "file").text
