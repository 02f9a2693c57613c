"""Putting tiles on the places of one new world."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import dist
from random import Random

from campaign.engine.state.board import touching
from campaign.engine.state.tiles import PLAIN_SLUG, TileKind

from .plans import WorldPlan
from .shapes import Place, point

PATCH = (3, 7)  # the fewest and the most hexes of a wood or a range of mountains
TRIES = 6  # places to pick from for a scattered tile: the one farthest from its like wins


class Painter:
    def __init__(self, places: Sequence[Place], plan: WorldPlan, chance: Random) -> None:
        self.plan, self.chance = plan, chance
        self.passable = set(places)
        self.tiles = {place: hex.tile.slug for place, hex in plan.named.items()}
        self.free = dict.fromkeys(chance.sample(places, len(places)))
        for place in self.tiles:
            del self.free[place]

    def paint(self, kinds: Mapping[str, TileKind], wanted: Mapping[str, int]) -> dict[Place, str]:
        """What objectives need comes first, and then what is `wanted`, while there is room."""
        plan = self.plan
        for slug, size in plan.groups.most_common():
            self._group(slug, size)
        for slug, count in wanted.items():
            if kinds[slug].impassable:
                self._patches(kinds[slug], min(count, len(self.passable) - plan.size))
        for counts in (plan.counts, wanted):
            for slug, count in counts.items():
                if not kinds[slug].impassable:
                    self._add(kinds[slug], count)
        return self.tiles | dict.fromkeys(self.free, PLAIN_SLUG)

    def _add(self, kind: TileKind, count: int) -> None:
        """Brings the kind up to that count. Ground that gives nothing lies in patches."""
        short = count - Counter(self.tiles.values())[kind.slug]
        if kind.in_briefings or kind.spaceport_move or kind.takeover_bonus or kind.campaign_points:
            self._scatter(kind.slug, short)
        else:
            self._patches(kind, short)

    def _put(self, place: Place, slug: str) -> None:
        self.tiles[place] = slug
        del self.free[place]

    def _scatter(self, slug: str, count: int) -> None:
        alike = [point(place) for place, tile in self.tiles.items() if tile == slug]

        def room(place: Place) -> float:
            at = point(place)
            nearest = min((dist(at, other) for other in alike), default=0)
            return round(min(nearest, 4) - sum(near in self.tiles for near in touching(*place)), 6)

        for _ in range(min(count, len(self.free))):
            options = self.chance.sample(list(self.free), min(TRIES, len(self.free)))
            self._put(place := max(options, key=room), slug)
            alike.append(point(place))

    def _group(self, slug: str, size: int) -> None:
        """One connected group, if the free places have room for it."""
        tried: set[Place] = set()
        for start in self.free:
            if start not in tried:
                group = [start]
                tried.add(start)
                for place in group:
                    onward = [near for near in touching(*place) if near in self.free]
                    group += [near for near in onward if near not in tried]
                    tried.update(onward)
                if len(group) >= size:
                    for place in group[:size]:
                        self._put(place, slug)
                    return

    def _patches(self, kind: TileKind, count: int) -> None:
        for start in list(self.free):
            edge, size = [start], min(count, self.chance.randint(*PATCH))
            while edge and size > 0:
                place = edge.pop(self.chance.randrange(len(edge)))
                if place not in self.free or (kind.impassable and self._is_a_bridge(place)):
                    continue
                self._put(place, kind.slug)
                size, count = size - 1, count - 1
                if kind.impassable:  # ridges run in a line
                    self.passable.remove(place)
                    edge.clear()
                edge += touching(*place)
            if count <= 0:
                return

    def _is_a_bridge(self, place: Place) -> bool:
        """A place whose passable neighbours form one unbroken arc can go without cutting a way."""
        ring = [near in self.passable for near in touching(*place)]
        return sum(ring[side] and not ring[side - 1] for side in range(6)) > 1
