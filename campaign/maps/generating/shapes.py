"""The outline of a new world: a connected set of places."""

from collections.abc import Callable, Collection
from heapq import heappop, heappush
from math import atan2, cos, dist, pi, sin, sqrt
from random import Random

from campaign.engine.state.board import WorldKind, touching

Place = tuple[int, int]  # row and column
Point = tuple[float, float]

# How far the edge strays from a circle, and how much wider than tall the world is.
_LOOKS = {
    WorldKind.PLANET: (0.0, 1.0),
    WorldKind.MOON: (0.0, 1.0),
    WorldKind.HULK: (0.08, 1.5),
    WorldKind.LAND: (0.17, 1.18),
}


def point(place: Place) -> Point:
    """Where a hex's centre is, if touching hexes are 1 apart."""
    row, column = place
    return column + row % 2 / 2, row * sqrt(3) / 2


def outline(size: int, kind: WorldKind, named: Collection[Place], chance: Random) -> list[Place]:
    """At least `size` places, from the middle outwards, with the `named` ones among them."""
    rough, stretch = _LOOKS[kind]
    radius = sqrt(size * sqrt(3) / 2 / pi) * (1 + rough)
    row, column = round(radius / stretch * 2 / sqrt(3) - 0.4), round(radius * stretch + 0.4)
    if named:
        row = max(row, sum(place[0] for place in named) // len(named))
        column = max(column, sum(place[1] for place in named) // len(named))
    else:  # far from the edges of the grid, and moved back to them afterwards
        row, column = 4 * row + 4, 4 * column + 4
    remoteness = _remoteness((row, column), rough, stretch, chance)
    places = {(row, column)}
    for place in sorted(named):
        _reach(places, place)
    _grow(places, size, remoteness)
    inside_out = sorted(sorted(places), key=remoteness)
    return inside_out if named else _in_the_corner(inside_out)


def _remoteness(
    middle: Place, rough: float, stretch: float, chance: Random
) -> Callable[[Place], float]:
    """How far out a place counts as being. Waves round the edge make bays and headlands."""
    x, y = point(middle)
    x, y = x + chance.uniform(-0.3, 0.3), y + chance.uniform(-0.3, 0.3)
    waves = [(lobes, chance.uniform(0, 2 * pi), chance.uniform(0.4, 1)) for lobes in (2, 3, 4, 5)]
    tilt = chance.uniform(-0.5, 0.5)

    def remoteness(place: Place) -> float:
        across, down = point(place)[0] - x, point(place)[1] - y
        angle = atan2(down, across) + tilt
        swell = 1 + rough * sum(height * sin(n * angle + start) for n, start, height in waves)
        squash = dist((0, 0), (cos(angle) / stretch, sin(angle) * stretch))
        # Rounded, so that a seed gives the same map whichever library works out the sines.
        return round(dist((0, 0), (across, down)) * squash / swell, 6)

    return remoteness


def _reach(places: set[Place], place: Place) -> None:
    """Adds a straight line of places, from this one to the nearest of those."""
    goal = point(min(sorted(places), key=lambda each: dist(point(each), point(place))))
    while place not in places:
        places.add(place)
        onward = [near for near in touching(*place) if min(near) >= 0]
        place = min(onward, key=lambda near: dist(point(near), goal))


def _grow(places: set[Place], size: int, remoteness: Callable[[Place], float]) -> None:
    edge: list[tuple[float, Place]] = []

    def look_round(place: Place) -> None:
        for near in touching(*place):
            if near not in places and near[0] >= 0 and near[1] >= 1:
                heappush(edge, (remoteness(near), near))

    for place in places:
        look_round(place)
    while len(places) < size:
        _, place = heappop(edge)
        if place not in places:
            places.add(place)
            look_round(place)


def _in_the_corner(places: list[Place]) -> list[Place]:
    """The same shape, starting in row A and column 1."""
    top = min(row for row, _ in places)
    raised = [(row - top, column + row % 2 * (top % 2)) for row, column in places]
    left = min(column for _, column in raised)
    return [(row, column - left + 1) for row, column in raised]
