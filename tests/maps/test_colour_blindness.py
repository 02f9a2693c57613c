"""Full dichromacy as Machado, Oliveira and Fernandes (2009) model it, measured in CIELAB."""

from itertools import combinations
from math import dist

import numpy as np
import pytest

from campaign.data.colours import COLOURS
from campaign.maps.drawing.pieces import SPACE

SIGHTS = {
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deuteranopia": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
JUST_NOTICEABLE = 2.3


def xyz(rgb, sight):
    """With white at 1, 1, 1."""
    encoded = np.array(list(bytes.fromhex(rgb[1:]))) / 255
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(SIGHTS[sight] @ linear, 0, 1) / TO_XYZ.sum(axis=1)


def lab(rgb, sight):
    x, y, z = np.cbrt(xyz(rgb, sight))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHTS)
def test_any_two_armies_colours_differ_by_five_times_what_is_just_noticeable(sight):
    for one, other in combinations(COLOURS.values(), 2):
        apart = dist(lab(one.rgb, sight), lab(other.rgb, sight))
        assert apart > 5 * JUST_NOTICEABLE, (one.slug, other.slug)


@pytest.mark.parametrize("sight", SIGHTS)
def test_each_colour_stands_out_from_the_page_as_wcag_asks_of_graphics(sight):
    for colour in COLOURS.values():
        contrast = (xyz(colour.rgb, sight)[1] + 0.05) / (xyz(SPACE, sight)[1] + 0.05)
        assert contrast >= 3, colour.slug
