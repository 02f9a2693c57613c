"""What a GM may ask of the generator, and what suits a campaign if they ask for nothing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from campaign.engine.state.board import Board

HEXES_PER_ARMY = 25  # as in Magranax
HEXES_PER_WORLD = 12  # the least that a world usually gets, on average
MAX_SEED = 999_999_999


class CannotGenerate(Exception):
    """No map would do. The message says why."""


class Plenty(IntEnum):
    """How many of every thousand hexes are of a kind."""

    NEEDED = 0  # only those that objectives ask for
    FEW = 35
    SOME = 65
    MANY = 120
    VERY_MANY = 220


@dataclass(frozen=True)
class Wishes:
    """The map is larger, or has more worlds or tiles, wherever an objective needs that."""

    hexes: int
    worlds: int
    mix: Mapping[str, Plenty]  # by slug, without the plain kind

    @classmethod
    def usual(cls, present: Board, hexes: int) -> Self:
        """As many worlds as the present map if they fit, and about its mix of tiles."""
        counts = Counter(hex.tile.slug for hex in present.hexes.values())
        mix = {
            slug: _nearest(1000 * counts[slug] / counts.total()) if counts[slug] else Plenty.SOME
            for slug, kind in present.tiles.items()
            if not kind.is_plain
        }
        return cls(hexes, max(1, min(len(present.worlds), hexes // HEXES_PER_WORLD)), mix)


def _nearest(per_thousand: float) -> Plenty:
    return min(Plenty, key=lambda plenty: abs(plenty - per_thousand))
