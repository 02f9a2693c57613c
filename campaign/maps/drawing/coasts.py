"""Natural-looking outlines round groups of hexes."""

from collections.abc import Iterable, Iterator
from math import sin

from campaign.engine.state.board import touching

from .layout import centre
from .pieces import CORNERS

Place = tuple[int, int]
Point = tuple[float, float]


def outline(places: Iterable[Place], reach: float, roughness: float) -> str:
    """A path round the hexes, to be filled even-odd. The same hexes always give the same path.

    It runs about `reach` outside them, and wanders up to `roughness` further out.
    """
    loops = (list(_wander(loop, reach, roughness)) for loop in _loops(set(places)))
    return "".join(_curve(_eased(loop)) for loop in loops)


def _loops(places: set[Place]) -> Iterator[list[Point]]:
    """The corners along each edge of the group, with the group on the right."""
    onward: dict[Point, Point] = {}
    for place in sorted(places):
        x, y = centre(*place)
        corners = [(x + across, y + down) for across, down in CORNERS]
        for side, near in enumerate(touching(*place)):
            if near not in places:
                onward[corners[side]] = corners[(side + 1) % 6]
    while onward:
        corner, following = onward.popitem()
        loop = [corner]
        while following != corner:
            loop.append(following)
            following = onward.pop(following)
        yield loop


def _wander(loop: list[Point], reach: float, roughness: float) -> Iterator[Point]:
    for index, (x, y) in enumerate(loop):
        (from_x, from_y), (to_x, to_y) = loop[index - 1], loop[(index + 1) % len(loop)]
        is_notch = (x - from_x) * (to_y - y) < (y - from_y) * (to_x - x)
        # Filling the notches between hexes is what hides the grid's zigzag.
        out = (reach + (9 if is_notch else 0) + roughness * _noise(x, y)) / 52
        yield x + (to_y - from_y) * out, y - (to_x - from_x) * out
        x_half, y_half = (x + to_x) / 2, (y + to_y) / 2
        out = (reach + 3 + roughness * _noise(x_half, y_half)) / 30
        yield x_half + (to_y - y) * out, y_half - (to_x - x) * out


def _noise(x: float, y: float) -> float:
    """From 0 to 1: long bays and headlands, with small coves on them."""
    swell = sin(x / 41 + 2 * sin(y / 67)) * sin(y / 37 + 2 * sin(x / 59))
    return 0.5 + 0.27 * swell + 0.23 * sin(x * 12.9898 + y * 78.233)


def _eased(points: list[Point]) -> list[Point]:
    """Draws each point towards its neighbours, which undoes the knots that tight bends make."""
    before, after = [points[-1], *points[:-1]], [*points[1:], points[0]]
    return [
        (0.6 * x + 0.2 * (a[0] + b[0]), 0.6 * y + 0.2 * (a[1] + b[1]))
        for (x, y), a, b in zip(points, before, after, strict=True)
    ]


def _curve(points: list[Point]) -> str:
    bends = [
        (f"{x:.0f} {y:.0f}", f"{(x + to_x) / 2:.1f} {(y + to_y) / 2:.1f}")
        for (x, y), (to_x, to_y) in zip(points, [*points[1:], points[0]], strict=True)
    ]
    return f"M{bends[-1][1]}Q{' '.join(f'{bend} {end}' for bend, end in bends)}Z"
