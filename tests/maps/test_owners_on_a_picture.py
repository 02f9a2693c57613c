"""What the PNG shows of each owner, on the worst pictures and to colour-blind eyes."""

from itertools import product
from math import dist

import pytest

from campaign.data.colours import COLOURS
from campaign.engine.state.board import Picture, WorldKind
from campaign.maps.drawing.svg import DrawnArmy, draw
from campaign.maps.pictures.keeping import filed
from tests.maps.pictures import picture_file
from tests.maps.test_colour_blindness import SIGHTS, xyz
from tests.maps.test_drawing import board_of, hexes_in, place, world
from tests.maps.test_land import colours_of

ARMIES = [DrawnArmy(number, slug, slug) for number, slug in enumerate(COLOURS, 1)]


def contrast(one, other, sight):
    light, dark = (xyz(f"#{bytes(colour).hex()}", sight)[1] + 0.05 for colour in (one, other))
    return light / dark


@pytest.mark.slow
@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("ground", ["white", "black", "busy"])
def test_each_border_and_mark_has_its_own_colour_beside_a_dark_edge(ground, flat):
    realm = world("I", 3, 4)
    realm.flat_topped = flat
    realm.picture = Picture(f"/{filed(picture_file(ground)).image.name}", 0.75, 5, 10, 13)
    for hex, army in zip(realm.hexes, ARMIES, strict=True):
        hex.owner = army.number
    drawing = draw(board_of([realm]), ARMIES)
    at, drawn = colours_of(drawing, width=1400), hexes_in(drawing)
    for hex, army in zip(realm.hexes, ARMIES, strict=True):
        x, y = place(drawn[hex.id])
        own = tuple(bytes.fromhex(COLOURS[army.colour].rgb[1:]))
        border = [at(x, y - 24.4), at(x, y - 22.5)] if flat else [at(x - 24.4, y), at(x - 22.5, y)]
        across_mark = [at(x + step / 4, y - 8) for step in range(-40, 1)]
        first = next(n for n, colour in enumerate(across_mark) if dist(colour, own) < 10)
        mark = [across_mark[first], min(across_mark[first - 8 : first], key=sum)]
        for (colour, edge), sight in product((border, mark), SIGHTS):
            assert dist(colour, own) < 10
            assert contrast(colour, edge, sight) >= 3, (army.colour, sight)


@pytest.mark.parametrize("kind", WorldKind)
def test_flat_topped_hexes_are_drawn_beside_those_that_they_touch(kind):
    board = board_of([world("I", 5, 5, kind)])
    board.worlds["I"].flat_topped = True
    centres = {id: place(g) for id, g in hexes_in(draw(board)).items()}
    for id, hex in board.hexes.items():
        near = {other for other, at in centres.items() if 0 < dist(at, centres[id]) < 60}
        assert near == {each.id for each in hex.neighbours}
    assert centres["I-A1"][0] == centres["I-A2"][0]
