"""A world keeps its picture and the shape of its hexes when the map is edited or replaced."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from campaign.engine.state.board import World
from campaign.maps.drawing.layout import centre
from campaign.maps.drawing.placing import shifted
from campaign.maps.relocation import Moves
from campaign.models import Campaign, WorldPicture
from campaign.web.files import stored

from . import keeping


def keep_looks(moves: Moves) -> None:
    """Gives each world of the new map the look that it had on the old one."""
    for was in moves.old.worlds.values():
        if now := moves.successor(was):
            now.flat_topped = was.flat_topped
            now.picture = was.picture and shifted(was.picture, was.flat_topped, *_step(moves, was))


def _step(moves: Moves, world: World) -> tuple[int, int]:
    """How far most of the world's hexes have moved, as they do when room is made beside them."""
    steps: Counter[tuple[int, int]] = Counter()
    for was, now in moves.pairs():
        if was.world == world.code:
            (x, y), (to_x, to_y) = (centre(h.row, h.column, world.flat_topped) for h in (was, now))
            steps[to_x - x, to_y - y] += 1
    return max(steps, key=steps.__getitem__, default=(0, 0))


@contextmanager
def keeping_pictures(campaign: Campaign, moves: Moves) -> Iterator[None]:
    """Save the new map inside this block. A picture whose world is gone is deleted."""
    keep_looks(moves)
    kept = []
    for row in WorldPicture.objects.filter(world__campaign=campaign).select_related("world"):
        now = moves.successor(moves.old.worlds[row.world.code])
        if now and now.picture:
            keeping.place(row, now.picture)
            kept.append((row, now.code))
        else:
            stored.remove(row)
    yield
    for row, code in kept:
        row.world = campaign.worlds.get(code=code)
        row.save()
