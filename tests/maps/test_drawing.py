import io
import itertools
import random
import re
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from campaign.data.colours import COLOURS
from campaign.data.tiles import TILES
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.maps.drawing.icons import ICONS
from campaign.maps.drawing.pictures import as_png, as_svg
from campaign.maps.drawing.svg import DrawnArmy, draw

ROOT = Path(__file__).parents[2]
AWKWARD = "T'au <Ø> & @everyone\x0b\""
ARMIES = [DrawnArmy(1, AWKWARD, "red"), DrawnArmy(2, "Orks", "green")]


def board_of(worlds):
    return Board(worlds, TILES)


def world(code, rows, columns, kind=WorldKind.PLANET, name="A world"):
    places = itertools.product(range(rows), range(1, columns + 1))
    return World(code, name, kind, [Hex(code, row, column) for row, column in places])


def hexes_in(svg):
    return {g.get("data-hex"): g for g in ElementTree.fromstring(svg).iter() if g.get("data-hex")}


def place(element):
    return tuple(map(int, re.findall(r"-?\d+", element.get("transform"))))


def sides_in(element, colour):
    borders = [p for p in element if p.get("stroke") == colour and p.get("fill") is None]
    return sum(border.get("d").count("M") for border in borders)


def test_the_hexes_drawn_next_to_e5_are_those_that_rule_1_2_names():
    drawn = hexes_in(draw(board_of([world("I", 7, 7)])))
    near = {name for name, g in drawn.items() if 0 < dist(place(g), place(drawn["I-E5"])) < 60}
    assert near == {"I-E4", "I-E6", "I-D4", "I-D5", "I-F4", "I-F5"}


@pytest.mark.parametrize("count", [1, 2, 9, 50])
def test_worlds_of_any_shape_never_overlap_and_all_fit_the_picture(count):
    chance = random.Random(count)
    board = board_of(
        world(f"W{n}", chance.choice([1, 2, 5]), chance.choice([1, 5, 12]), kind, "W" * (n % 30))
        for n, kind in zip(range(count), itertools.cycle(WorldKind), strict=False)
    )
    svg = draw(board)
    left, top, width, height = map(int, ElementTree.fromstring(svg).get("viewBox").split())
    places = {name: place(g) for name, g in hexes_in(svg).items()}
    assert places.keys() == board.hexes.keys()
    for x, y in places.values():
        assert left + 26 <= x <= left + width - 26 and top + 30 <= y <= top + height - 30
    for one, other in itertools.combinations(board.hexes.values(), 2):
        if one.world != other.world:
            assert dist(places[one.id], places[other.id]) > 80


def test_a_territory_is_outlined_only_where_it_ends():
    board = board_of([world("I", 1, 3)])
    for hex, owner in zip(board.hexes.values(), [1, 1, 2], strict=True):
        hex.owner = owner
    drawn = hexes_in(draw(board, ARMIES))
    assert sides_in(drawn["I-A1"], COLOURS["red"].rgb) == 5
    assert sides_in(drawn["I-A2"], COLOURS["red"].rgb) == 5
    assert sides_in(drawn["I-A3"], COLOURS["green"].rgb) == 6


def test_every_state_of_a_hex_looks_different():
    def picture(contested=(), **state):
        board = board_of([World("I", "I", WorldKind.MOON, [Hex("I", 0, 1, owner=1, **state)])])
        return as_png(draw(board, ARMIES, contested=contested), width=120)

    pictures = [
        picture(),
        picture(contested=["I-A1"]),
        picture(description="A shrine"),
        *(picture(held=held) for held in range(1, 5)),
        *(picture(**{counter: True}) for counter in ("fortified", "storm", "artifact")),
        *(picture(tile=tile) for tile in TILES.values() if not tile.is_plain),
    ]
    assert len(set(pictures)) == len(pictures)


def test_a_hexs_title_tells_a_screen_reader_its_counters():
    hex = Hex("I", 0, 1, owner=2, storm=True, fortified=True, artifact=True)
    drawing = draw(board_of([World("I", "I", WorldKind.MOON, [hex])]), ARMIES, contested=["I-A1"])
    assert hexes_in(drawing)["I-A1"][0].text == (
        "I-A1, plain hex, 500 points, held by Orks, warp storm, contested, fortified, artifact"
    )


def test_names_stay_text_in_the_drawing_and_its_files():
    board = board_of([world("I", 1, 1, name=AWKWARD)])
    board.hexes["I-A1"].owner, board.hexes["I-A1"].name = 1, AWKWARD
    drawing = draw(board, ARMIES, title=AWKWARD, captions={"I-A1": AWKWARD})
    words = "".join(ElementTree.fromstring(as_svg(drawing, ARMIES, AWKWARD)).itertext())
    assert words.upper().count("T'AU <Ø> & @EVERYONE") == 7
    assert Image.open(io.BytesIO(as_png(drawing, ARMIES, AWKWARD, width=300))).width == 300


def test_one_world_can_be_drawn_alone_with_all_but_its_lit_hexes_dimmed():
    board = board_of([world("I", 1, 2), world("II", 1, 3)])
    drawn = hexes_in(draw(board, world="II", lit=["II-A1"], picked=["II-A2"]))
    assert {name: g.get("opacity") for name, g in drawn.items()} == {
        "II-A1": None,
        "II-A2": None,
        "II-A3": ".45",
    }


def test_twelve_colours_have_twelve_marks_and_the_style_sheet_agrees():
    css = (ROOT / "static/css/base.css").read_text()
    assert dict(re.findall(r"\.c-(\w+) \{\s+--army: (#\w+);", css)) == {
        slug: colour.rgb for slug, colour in COLOURS.items()
    }
    assert len({colour.path for colour in COLOURS.values()}) == 12


def test_every_icon_that_a_template_names_is_there():
    pages = "".join(page.read_text() for page in (ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r"""{% icon ["']([\w-]+)["']""", pages)) <= ICONS.keys()
