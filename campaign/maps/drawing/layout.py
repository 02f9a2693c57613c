"""Where hexes and worlds go on the picture, whatever their shape and number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, hypot, pi, sin

# A hex is 52 by 60 units, so that every centre is a whole number.
HALF_WIDTH, RADIUS, ROW_HEIGHT = 26, 30, 45
HEX_AREA = 2 * HALF_WIDTH * ROW_HEIGHT
LABEL_HEIGHT = 44
GAP = 30
ASPECT = 1.4
SWAP = 'transform="matrix(0 1 1 0 0 0)"'  # of x and y


def centre(row: int, column: int, flat: bool = False) -> tuple[int, int]:
    """Flat-topped hexes are pointy ones with x and y swapped, so their letters run across."""
    x, y = HALF_WIDTH * (2 * column + row % 2), ROW_HEIGHT * row
    return (y, x) if flat else (x, y)


@dataclass(frozen=True, slots=True)
class Shape:
    """The room that one world takes: a disc if it has a radius, or else a box."""

    x: int  # the middle, among the world's own hex centres
    y: int
    half_width: int
    half_height: int
    radius: int = 0

    @classmethod
    def around(cls, centres: Sequence[tuple[int, int]], *, disc: bool, margin: int = 0) -> "Shape":
        xs, ys = zip(*centres or [(0, 0)], strict=True)
        x, y = (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
        radius = round(max(hypot(a - x, b - y) for a, b in zip(xs, ys, strict=True))) + RADIUS + 8
        # A long or ragged world would be lost on a disc.
        if disc and len(centres) * HEX_AREA > 0.3 * pi * radius**2:
            return cls(x, y, radius, radius, radius)
        return cls(x, y, max(xs) - x + HALF_WIDTH + 10 + margin, max(ys) - y + RADIUS + 10 + margin)


@dataclass(frozen=True, slots=True)
class _Spot:
    """A world and the name under it, as a box with rounded corners."""

    x: float
    y: float
    half_width: float
    half_height: float
    corner: float

    def clears(self, other: "_Spot") -> bool:
        corners = self.corner + other.corner
        across = abs(self.x - other.x) - self.half_width - other.half_width + corners
        down = abs(self.y - other.y) - self.half_height - other.half_height + corners
        return hypot(max(across, 0), max(down, 0)) >= corners + GAP - 1


def arrange(shapes: Sequence[Shape], label_widths: Sequence[int]) -> list[tuple[int, int]]:
    """Where each world's middle goes. Largest first, each is put where the picture grows least."""
    placed: dict[int, _Spot] = {}
    largest_first = sorted(range(len(shapes)), key=lambda i: -shapes[i].half_height)
    for index in largest_first:
        shape, half_label = shapes[index], label_widths[index] / 2
        size = (
            max(shape.half_width, half_label),
            shape.half_height + LABEL_HEIGHT / 2,
            max(shape.radius - half_label / 2, 0),
        )
        placed[index] = _best_spot(list(placed.values()), *size) if placed else _Spot(0, 0, *size)
    return [
        (round(placed[index].x), round(placed[index].y - LABEL_HEIGHT / 2))
        for index in range(len(shapes))
    ]


def _best_spot(placed: list[_Spot], half_width: float, half_height: float, corner: float) -> _Spot:
    left = min(spot.x - spot.half_width for spot in placed)
    right = max(spot.x + spot.half_width for spot in placed)
    top = min(spot.y - spot.half_height for spot in placed)
    bottom = max(spot.y + spot.half_height for spot in placed)

    def cost(spot: _Spot) -> float:
        width = max(right, spot.x + half_width) - min(left, spot.x - half_width)
        height = max(bottom, spot.y + half_height) - min(top, spot.y - half_height)
        return round(max(width, height * ASPECT) + (width + height) / 4)

    spots = [new for old in placed for new in _beside(old, half_width, half_height, corner)]
    spots.append(_Spot(right + half_width + GAP, 0, half_width, half_height, corner))
    return next(spot for spot in sorted(spots, key=cost) if all(map(spot.clears, placed)))


def _beside(old: _Spot, half_width: float, half_height: float, corner: float) -> Iterator[_Spot]:
    corners = old.corner + corner
    across = old.half_width + half_width - corners
    down = old.half_height + half_height - corners
    for step in range(32):
        dx, dy = cos(step * pi / 16), sin(step * pi / 16)
        x = old.x + across * _sign(dx) + (corners + GAP) * dx
        y = old.y + down * _sign(dy) + (corners + GAP) * dy
        yield _Spot(x, y, half_width, half_height, corner)


def _sign(value: float) -> int:
    return (value > 1e-9) - (value < -1e-9)
