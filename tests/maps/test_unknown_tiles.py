import json

import pytest
from django.core.management import CommandError

from campaign.maps.editing import new_map
from campaign.maps.files import read_map
from campaign.web.files.raw import BadFile
from tests.cast import HOSTILE, client_of
from tests.maps.test_check_map import check_map
from tests.maps.test_map_pages import confirm, upload, url

HEADER = "world,kind,code,hex,tile,points,name,owner\n"
VALE = HEADER + (
    "Vale,land,V,A1,Dark Forest,750,,\n"
    "Vale,land,V,A2,dark-forest,1000,,\n"
    "Vale,land,V,A3,DARK FOREST,1000,,\n"
    "Vale,land,V,B1,hvie,1500,,orks\n"
    "Vale,land,V,B2,H,1500,,\n"
    "Vale,land,V,B3,,500,,\n"
)


def of_tiles(*tiles):
    return HEADER + "".join(f"Vale,land,V,A{n},{tile},500,,\n" for n, tile in enumerate(tiles, 1))


def match(club, asked, **answers):
    form = asked.context["form"]
    chosen = {field.name: field.initial for _, field in form.questions}
    chosen |= {f"tile-{slug}": answer for slug, answer in answers.items()}
    posted = form.initial | chosen | {"step": "matching"}
    return client_of(club.gm).post(url("map-import", club), posted)


def test_check_map_makes_unknown_tiles_only_when_asked(tmp_path):
    (file := tmp_path / "vale.csv").write_text(VALE)
    with pytest.raises(CommandError, match="Row 2: “Dark Forest” is not a tile"):
        check_map(file)
    assert "1 plain hex, 1 hive, 3 Dark Forests, 1 hvie" in check_map(file, "--new-tiles")
    assert json.loads(check_map(file, "--new-tiles", "--json"))["new_tiles"] == [
        {"slug": "dark-forest", "name": "Dark Forest", "points": 1000},
        {"slug": "hvie", "name": "hvie", "points": 1500},
    ]
    file.write_text(clean := check_map(file, "--new-tiles", "--csv"))
    assert check_map(file, "--new-tiles", "--csv") == clean
    assert clean.count("Dark Forest") == 3


def test_new_tiles_get_slugs_and_looks_of_their_own():
    found = read_map(of_tiles("Лес", "▲", "ruins", "Mines").encode(), "m.csv", new_tiles=True)
    assert [(kind.slug, kind.plural, kind.icon) for kind in found.new_tiles[1:]] == [
        ("tile-2", "▲s", "triangle"),
        ("ruins", "ruins", "landmark"),
        ("mines", "Mines", "pickaxe"),
    ]


@pytest.mark.parametrize(
    ("tiles", "cause"),
    [
        (["#REF!"], "Row 2: “#REF!” is not a tile"),
        (["w" * 41], "Row 2: the tile .* is longer than 40 characters"),
        ([f"k{n}" for n in range(31)], "41 kinds of tile, and a campaign has at most 40"),
        ([f"k{n}" for n in range(41)], "more than 40 unknown tiles"),
    ],
)
def test_tiles_that_cannot_be_made_are_refused(tmp_path, tiles, cause):
    (file := tmp_path / "vale.csv").write_text(of_tiles(*tiles))
    with pytest.raises(CommandError, match=cause):
        check_map(file, "--new-tiles")


def test_a_gm_makes_one_unknown_tile_and_matches_another(club):
    asked = upload(club, VALE)
    assert "3 hexes: V-A1, V-A2 and V-A3." in asked.text and "Did you mean “hive”?" in asked.text
    preview = match(club, asked, hvie="hive")
    assert "The tile “Dark Forest” will be made." in preview.text
    assert (club.campaign.tile_kinds.count(), club.campaign.hexes.count()) == (10, 173)
    assert confirm(club, preview).url == url("tiles", club)
    board = club.game.board
    assert [hex.tile.name for hex in board.hexes.values()] == [
        *["Dark Forest"] * 3, "hive", "hive", "plain hex",
    ]  # fmt: skip
    assert (len(board.tiles), board.tiles["dark-forest"].icon) == (11, "trees")


def test_new_tiles_come_with_worlds_that_are_added_to_the_map(club):
    asked = upload(club, of_tiles(HOSTILE), keep="on")
    preview = match(club, asked)
    assert HOSTILE not in asked.text + preview.text
    confirm(club, preview)
    assert (len(club.game.board.hexes), club.game.board.hexes["V-A1"].tile.name) == (174, HOSTILE)


def test_a_match_is_refused_past_the_limit_or_under_an_owner(club):
    asked = upload(club, of_tiles(*(f"k{n}" for n in range(31))))
    assert "That would make 41 kinds of tile" in match(club, asked).text
    assert match(club, asked, k0="plain").status_code == 200
    club.campaign.tile_kinds.filter(slug="t").update(impassable=True)
    assert "the file gives an owner to V-B1" in match(club, upload(club, VALE), hvie="t").text


def test_no_tile_is_made_if_the_map_is_not_imported(club, monkeypatch):
    def fail(campaign, moves):
        raise BadFile("No room.")

    preview = match(club, upload(club, VALE))
    monkeypatch.setattr(new_map, "replace_map", fail)
    assert confirm(club, preview).status_code == 422
    assert (club.campaign.tile_kinds.count(), club.campaign.hexes.count()) == (10, 173)
