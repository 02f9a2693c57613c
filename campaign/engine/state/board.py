"""Worlds and hexes (section 1)."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, TypeVar

from .terms import MAGRANAX, Terms
from .tiles import PLAIN, TileKind

T = TypeVar("T")


class WorldKind(StrEnum):
    PLANET = "planet"
    MOON = "moon"
    HULK = "hulk"
    LAND = "land"

    @property
    def counts_as_planet(self) -> bool:
        """Whether objectives and abilities that speak of planets take in such a world (1.1)."""
        return self in (WorldKind.PLANET, WorldKind.LAND)


@dataclass(frozen=True, slots=True)
class Bonus:
    """What an artifact, a unique tile or an ability adds to one side of a briefing (1.4)."""

    percent: int = 0
    primary_hq: int = 0
    elites: int = 0
    support: int = 0
    seize: int = 0


@dataclass(frozen=True, slots=True)
class Artifact:
    number: int
    name: str
    bonus: Bonus
    description: str = ""


@dataclass(slots=True, eq=False)
class Hex:
    world: str
    row: int  # A is 0
    column: int
    tile: TileKind = PLAIN
    points: int = 500
    name: str = ""
    description: str = ""
    bonus: Bonus | None = None
    owner: int | None = None
    held: int = 0
    fortified: bool = False
    storm: bool = False
    artifact: bool = False
    id: str = field(init=False)
    neighbours: list[Hex] = field(init=False, repr=False, default_factory=list)

    def __post_init__(self) -> None:
        self.id = f"{self.world}-{place_name(self.row, self.column)}"

    def __reduce__(self) -> tuple[Any, ...]:
        # Without its neighbours, which the Board links again: a big map would overflow the stack.
        return Hex, tuple(getattr(self, each.name) for each in fields(self) if each.init)

    @property
    def vacant(self) -> bool:
        """Whether nobody holds it, and somebody could."""
        return self.owner is None and not self.tile.impassable

    @property
    def described(self) -> str:
        """The hex as a sentence names it, such as "the hive at I-F1"."""
        if self.name:
            return f"{self.name} at {self.id}"
        return self.id if self.tile.is_plain else f"the {self.tile.name} at {self.id}"


@dataclass(frozen=True, slots=True)
class Picture:
    """The club's picture under a world, and how the grid lies on it. No rule reads it."""

    address: str
    aspect: float  # its height over its width
    across: float  # how many hexes span its width
    left: float  # where the centre of A1 is, in percent of its width
    top: float
    stretch: float = 100  # how tall a hex is on it, in percent of a regular hex


@dataclass(slots=True, eq=False)
class World:
    code: str
    name: str
    kind: WorldKind
    hexes: list[Hex]
    flat_topped: bool = False  # drawn with its rows as columns, so the same hexes touch
    picture: Picture | None = None


class Board:
    """The whole map, with every hex linked to those it touches (1.2).

    An impassable hex touches none, so no line, claim or supply goes through it.
    """

    def __init__(
        self, worlds: Iterable[World], tiles: Mapping[str, TileKind], terms: Terms = MAGRANAX
    ) -> None:
        self.terms = terms
        self.tiles = tiles  # every kind that the campaign has, by slug
        self.worlds = {world.code: world for world in worlds}
        self.hexes = {hex.id: hex for world in self.worlds.values() for hex in world.hexes}
        self.goals: dict[Any, Any] = {}  # the cache of `Condition.goals`
        self._remembered: dict[Hashable, tuple[object, Any]] = {}
        for world in self.worlds.values():
            at = {(hex.row, hex.column): hex for hex in world.hexes if not hex.tile.impassable}
            for place, hex in at.items():
                hex.neighbours = [at[near] for near in touching(*place) if near in at]

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (list(self.worlds.values()), self.tiles, self.terms)

    def remembered(self, question: Hashable, given: object, work_out: Callable[[], T]) -> T:
        """The last answer to the question, unless `given` has changed since. Never alter it.

        `given` is all that the answer depends on, besides the bare map.
        """
        last = self._remembered.get(question)
        if last is None or (last[0] is not given and last[0] != given):
            last = self._remembered[question] = given, work_out()
        answer: T = last[1]
        return answer


@lru_cache(maxsize=8192)
def touching(row: int, column: int) -> tuple[tuple[int, int], ...]:
    """The six places round a hex, clockwise from its upper right."""
    right = column + row % 2
    return (
        (row - 1, right),
        (row, column + 1),
        (row + 1, right),
        (row + 1, right - 1),
        (row, column - 1),
        (row - 1, right - 1),
    )


@cache
def place_name(row: int, column: int) -> str:
    letters = ""
    while row >= 0:
        letters = chr(ord("A") + row % 26) + letters
        row = row // 26 - 1
    return f"{letters}{column}"


def parse_place(name: str) -> tuple[int, int]:
    """`E5` is row 4, column 5."""
    match = re.fullmatch(r"([A-Z]{1,3})([0-9]{1,4})", name)
    if not match:
        raise ValueError(f"“{name}” is not a row letter and a column number, like E5.")
    row = 0
    for letter in match[1]:
        row = row * 26 + ord(letter) - ord("A") + 1
    return row - 1, int(match[2])
