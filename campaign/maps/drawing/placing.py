"""Where a world's picture lies under its hexes. static/js/maps/placing.js does the same sums."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.engine.state.board import Picture, World

from .layout import HALF_WIDTH, RADIUS, ROW_HEIGHT, centre

Box = tuple[float, float, float, float]  # left, top, width, height


def _pitch(flat: bool) -> int:
    """How far apart the hexes are, going across the picture."""
    return ROW_HEIGHT if flat else 2 * HALF_WIDTH


def box_of(picture: Picture, flat: bool) -> Box:
    """The picture's place among the centres of its world's hexes."""
    width = picture.across * _pitch(flat)
    height = width * picture.aspect * 100 / picture.stretch
    x, y = centre(0, 1, flat)
    return x - width * picture.left / 100, y - height * picture.top / 100, width, height


def fitted(picture: Picture, world: World) -> Picture:
    """Places the grid so that A1 is in the top left corner, and every hex is on the picture."""
    flat = world.flat_topped
    x, y = centre(0, 1, flat)
    xs, ys = zip(*(centre(h.row, h.column, flat) for h in world.hexes), (x, y), strict=True)
    width = max(max(xs) - x + 2 * RADIUS, (max(ys) - y + 2 * RADIUS) / picture.aspect, 400)
    return replace(
        picture,
        across=round(width / _pitch(flat), 2),
        left=round(100 * RADIUS / width, 2),
        top=round(100 * RADIUS / (width * picture.aspect), 2),
        stretch=100,
    )


def shifted(picture: Picture, flat: bool, right: int, down: int) -> Picture:
    """The picture, moved as far as its world's hexes have been."""
    *_, width, height = box_of(picture, flat)
    return replace(
        picture, left=picture.left - 100 * right / width, top=picture.top - 100 * down / height
    )


def places_on(picture: Picture, flat: bool) -> Iterator[tuple[int, int]]:
    """The row and column of each place, from A1 on, whose centre is on the picture."""
    left, top, width, height = box_of(picture, flat)
    if flat:
        left, top, width, height = top, left, height, width
    first_column = max(1, int(left // (2 * HALF_WIDTH)))
    for row in range(max(0, -int(-top // ROW_HEIGHT)), int((top + height) // ROW_HEIGHT) + 1):
        for column in range(first_column, int((left + width) // (2 * HALF_WIDTH)) + 1):
            if left <= centre(row, column)[0] <= left + width:
                yield row, column
