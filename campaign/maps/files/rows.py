"""From rows of text to a Board. Every way of making a map is checked here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from campaign.engine.state.board import Board, Hex, World, WorldKind, parse_place
from campaign.engine.state.settings import MAX_ARMIES
from campaign.engine.state.tiles import PLAIN, TileKind
from campaign.web.files.raw import BadFile
from campaign.web.files.sheets import Row
from campaign.web.files.text import BLANKS, fold, one_of, quoted, whole_number

from .owners import OwnerSpeller
from .tile_names import TileReader, too_many

MAX_HEXES = 5000
MAX_WORLDS = 50
MAX_POINTS = 100_000
MAX_HELD = 999
MAX_CODE = 8
CODE = re.compile(rf"[A-Z0-9]{{1,{MAX_CODE}}}")
MAX_NAME = 80

T = TypeVar("T")

_KINDS = (
    {kind.value: kind for kind in WorldKind}
    | {"spacehulk": WorldKind.HULK, "wreck": WorldKind.HULK, "globe": WorldKind.PLANET}
    | dict.fromkeys(("island", "continent", "realm"), WorldKind.LAND)
)


@dataclass
class MapFile:
    board: Board  # has `held`, but no `owner`, which is an army's number
    owners: dict[str, str] = field(default_factory=dict)  # by hex: `orks` or `Da Boyz (orks)`
    notes: list[str] = field(default_factory=list)
    new_tiles: list[TileKind] = field(default_factory=list)  # the board has these too


def build_map(
    rows: Iterable[Row],
    tiles: Mapping[str, TileKind],
    known_owners: Mapping[str, str] | None = None,
    *,
    new_tiles: bool = False,
) -> MapFile:
    builder = _Builder(TileReader(tiles, new_tiles), known_owners)
    for row in rows:
        builder.add(row)
    if (owners := len(set(builder.owners.values()))) > MAX_ARMIES:
        builder.problems.append(f"The map has {owners} owners. The most is {MAX_ARMIES} (2.1).")
    if builder.problems:
        raise BadFile(*builder.problems)
    if not builder.places:
        raise BadFile("The map has no hexes.")
    for world in builder.worlds.values():
        world.hexes.sort(key=lambda hex: (hex.row, hex.column))
    added = builder.tiles.settle(hex for world in builder.worlds.values() for hex in world.hexes)
    board = Board(builder.worlds.values(), {**tiles, **{kind.slug: kind for kind in added}})
    return MapFile(board, builder.owners, _notes(board), added)


def check_room_for_tiles(found: MapFile) -> None:
    if why := too_many(len(found.board.tiles)):
        raise BadFile(why)


def _notes(board: Board) -> list[str]:
    alone = [
        hex.id
        for world in board.worlds.values()
        for hex in world.hexes
        if not hex.neighbours and not hex.tile.impassable and len(world.hexes) > 1
    ]
    if not alone:
        return []
    more = f" and {len(alone) - 10} more" if len(alone) > 10 else ""
    return [f"These hexes touch no other: {', '.join(alone[:10])}{more}."]


class _Builder:
    def __init__(self, tiles: TileReader, known_owners: Mapping[str, str] | None) -> None:
        self.tiles = tiles
        self.speller = OwnerSpeller(known_owners)
        self.worlds: dict[str, World] = {}
        self.codes: dict[str, str] = {}  # by the world's folded name
        self.code_above = ""
        self.owners: dict[str, str] = {}
        self.places: dict[str, str] = {}  # where each hex was first given
        self.problems: list[str] = []
        self.row = Row("", {})

    def add(self, row: Row) -> None:
        self.row = row
        if row.problem:
            return self.refuse(row.problem)
        world = self.world()
        place = self.place(world)
        tile, points, name = self.tile(), self.number("points", 1, MAX_POINTS), self.name("name")
        owner = self.owner()
        held = 0 if row["held"].lower() in BLANKS else self.number("held", 0, MAX_HELD)
        if held and not owner:
            self.refuse(f"held is {held}, but the hex has no owner.")
        if owner and tile.impassable:
            self.refuse(f"{tile.with_article} is impassable, so the hex cannot have an owner.")
        if world is None or place is None:
            return None
        hex = Hex(world.code, *place, tile=tile, points=points, name=name, held=held)
        if hex.id in self.places:
            return self.refuse(f"{hex.id} is given twice; see {self.places[hex.id].lower()}.")
        if len(self.places) == MAX_HEXES:
            raise BadFile(f"The map has more than {MAX_HEXES:,} hexes.")
        self.places[hex.id] = row.place
        world.hexes.append(hex)
        if owner:
            self.owners[hex.id] = owner
        return None

    def refuse(self, cause: str) -> None:
        self.problems.append(f"{self.row.place}: {cause}")

    def world(self) -> World | None:
        name, kind, code = self.name("world"), self.row["kind"], self.row["code"].upper()
        if not code:  # as under merged cells
            code = self.codes.get(fold(name), "") if name else self.code_above
        if not CODE.fullmatch(code):
            cause = f"{quoted(code)} cannot be a world's code" if code else "the code is missing"
            self.refuse(f"{cause}. Use 1 to {MAX_CODE} letters or digits, like II.")
            return None
        self.code_above = code
        if code not in self.worlds:
            self.add_world(code, name)
            return self.worlds[code]
        world = self.worlds[code]
        if name and world.name and fold(name) != fold(world.name):
            self.refuse(f"the code {code} is already {quoted(world.name)}, not {quoted(name)}.")
        elif kind and self.choice("kind", _KINDS, world.kind) != world.kind:
            self.refuse(f"{quoted(world.name)} is already a {world.kind}, not a {kind.lower()}.")
        return world

    def add_world(self, code: str, name: str) -> None:
        if len(self.worlds) == MAX_WORLDS:
            raise BadFile(f"{self.row.place}: the map has more than {MAX_WORLDS} worlds.")
        if not name:
            self.refuse("the world's name is missing.")
        elif (first := self.codes.setdefault(fold(name) or name, code)) != code:
            self.refuse(f"{quoted(name)} already has the code {first}, not {code}.")
        self.worlds[code] = World(code, name, self.choice("kind", _KINDS, WorldKind.PLANET), [])

    def place(self, world: World | None) -> tuple[int, int] | None:
        text = self.row["hex"].upper().replace(" ", "")
        if world:
            text = re.sub(rf"^{world.code}[-–](?=[A-Z])", "", text)
        try:
            return parse_place(text)
        except ValueError:
            cause = f"{quoted(self.row['hex'])} is not a hex" if text else "the hex is missing"
            self.refuse(f"{cause}. Give a row letter and a column number, like E5.")
            return None

    def tile(self) -> TileKind:
        try:
            return self.tiles.read(self.row["tile"])
        except ValueError as error:
            self.refuse(str(error))
            return PLAIN

    def choice(self, column: str, choices: Mapping[str, T], otherwise: T) -> T:
        text = self.row[column]
        if fold(text) not in choices:
            cause = f"{quoted(text)} is not a {column}" if text else f"the {column} is missing"
            self.refuse(f"{cause}. Use {one_of(choices.values())}.")
        return choices.get(fold(text), otherwise)

    def number(self, column: str, least: int, most: int) -> int:
        text = self.row[column]
        try:
            number = whole_number(text)
        except ValueError as error:
            self.refuse(f"under {column}, {error}." if text else f"the {column} cell is empty.")
            return least
        if not least <= number <= most:
            self.refuse(f"{column} must be from {least} to {most:,}, not {quoted(text)}.")
        return number

    def name(self, column: str) -> str:
        text = self.row[column]
        if len(text) > MAX_NAME:
            self.refuse(f"the name {quoted(text)} is longer than {MAX_NAME} characters.")
        return text

    def owner(self) -> str:
        try:
            return self.speller.spell(self.row["owner"])
        except ValueError as error:
            self.refuse(str(error))
            return self.row["owner"]
