import io
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from campaign.data.tiles import TILES
from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.state.board import Board, Hex, World, WorldKind
from campaign.engine.state.tiles import TileKind
from campaign.maps.drawing.pictures import as_png, as_svg
from campaign.maps.drawing.svg import draw
from campaign.maps.files import read_map, write_map
from tests.maps.test_drawing import hexes_in, place, world

MARSH = TileKind("marsh", "marsh", "marshes", "skull", "#ff00ff")
PEAK = TileKind("peak", "peak", "peaks", "pyramid", "#cccccc", impassable=True)
KINDS = TILES | {"marsh": MARSH, "peak": PEAK}


def land(code="I", rows=3, columns=3):
    return world(code, rows, columns, WorldKind.LAND)


def colours_of(drawing, width=700):
    """A function that gives the PNG's colour at a point of the drawing."""
    picture = Image.open(io.BytesIO(as_png(drawing, width=width))).convert("RGB")
    inner = ElementTree.fromstring(as_svg(drawing)).find("{*}svg")
    left, top, width, height = map(int, inner.get("viewBox").split())
    scale = min(int(inner.get("width")) / width, int(inner.get("height")) / height)

    def at(x, y):
        across = 700 + (x - left - width / 2) * scale
        down = int(inner.get("y")) + int(inner.get("height")) / 2 + (y - top - height / 2) * scale
        return picture.getpixel((across * picture.width / 1400, down * picture.width / 1400))

    return at


def is_water(colour):
    red, green, blue = colour
    return blue > green > red


@pytest.mark.parametrize("seed", range(3))
def test_every_hex_of_a_ragged_land_is_dry_and_the_sea_lies_round_it(seed):
    ragged = land(rows=7, columns=7)
    ragged.hexes = random.Random(seed).sample(ragged.hexes, 30)
    drawing = draw(Board([ragged], KINDS))
    at = colours_of(drawing)
    for x, y in map(place, hexes_in(drawing).values()):
        for across, down in [(0, -24), (21, -12), (21, 12), (0, 24), (-21, 12), (-21, -12)]:
            assert not is_water(at(x + across, y + down))
    left, top, width, _ = map(int, ElementTree.fromstring(drawing).get("viewBox").split())
    assert is_water(at(left + width / 2, top + 1))


def test_terrain_takes_the_colour_of_its_kind_of_tile():
    board = Board([land()], KINDS)
    board.hexes["I-B2"].tile = MARSH
    drawing = draw(board)
    at, drawn = colours_of(drawing), hexes_in(drawing)
    (x, y), (plain_x, plain_y) = place(drawn["I-B2"]), place(drawn["I-A1"])
    red, green, blue = at(x - 16, y)
    assert min(red, blue) > 2 * green
    red, green, blue = at(plain_x - 16, plain_y)
    assert green > max(red, blue)


@pytest.mark.parametrize("kind", [WorldKind.LAND, WorldKind.PLANET])
def test_an_impassable_hex_is_hatched_and_shows_no_points(kind):
    def drawn(tile):
        return draw(Board([World("I", "I", kind, [Hex("I", 0, 1, tile)])], KINDS))

    assert "url(#hatch)" in drawn(PEAK) and ">500<" not in drawn(PEAK)
    passable = drawn(replace(PEAK, impassable=False))
    assert "url(#hatch)" not in passable and ">500<" in passable


def test_a_file_shows_the_names_of_hexes_only_if_they_are_large_enough_to_read():
    def shows_the_name(size):
        board = Board([land(rows=size, columns=size)], KINDS)
        board.hexes["I-A1"].name = "Highgarth"
        hex = hexes_in(as_svg(draw(board)))["I-A1"]
        return any("Highgarth" in g.itertext() and not g.get("display") for g in hex)

    assert shows_the_name(5) and not shows_the_name(30)


def test_a_land_counts_as_a_planet_in_objectives_and_a_moon_does_not():
    board = Board([land(), world("M", 1, 2, WorldKind.MOON)], KINDS)
    (goal,) = HoldHexes(amount=2, scope=Scope.PLANETS).goals(board)
    assert {hex.world for hex in goal.hexes} == {"I"}


@pytest.mark.parametrize("word", ["land", "Island", "continent"])
def test_a_map_file_can_hold_a_land(word):
    table = f"world,kind,code,hex,tile,points\nOrrin,{word},O,A1,plain,500\n"
    assert "Orrin,land,O,A1" in write_map(read_map(table.encode(), "map.csv").board)
