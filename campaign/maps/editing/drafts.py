"""A map as the editor's script holds it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from campaign.engine.state.board import Board, place_name
from campaign.engine.state.tiles import TileKind
from campaign.maps.files.rows import CODE, MAX_CODE, build_map
from campaign.web.files.raw import BadFile
from campaign.web.files.sheets import Row
from campaign.web.files.text import quoted, tidy


class _Hex(BaseModel):
    row: Annotated[int, Field(ge=0, le=99_999)]
    column: int
    tile: str
    points: str | float
    name: str
    was: str = ""  # its id when the editor opened: moving a hex or recoding its world changes that


class _World(BaseModel):
    name: str
    code: str
    kind: str
    hexes: list[_Hex]


_WORLDS = TypeAdapter(list[_World])


def of_board(board: Board) -> list[dict[str, Any]]:
    return [
        {
            "name": world.name,
            "code": world.code,
            "kind": world.kind,
            "hexes": [
                {name: getattr(hex, name) for name in ("row", "column", "points", "name")}
                | {"tile": hex.tile.slug, "was": hex.id}
                for hex in world.hexes
            ],
        }
        for world in board.worlds.values()
    ]


def to_board(text: str, tiles: Mapping[str, TileKind]) -> tuple[Board, dict[str, str]]:
    """The edited map, and the present id of each hex that the editor opened with."""
    try:
        worlds = _WORLDS.validate_json(text)
    except ValidationError as error:
        raise BadFile("The map did not arrive whole. Save it again.") from error
    problems = list(_world_problems(worlds))
    if problems:
        raise BadFile(*problems)
    board = build_map((_row(world, hex) for world in worlds for hex in world.hexes), tiles).board
    return board, {hex.was: _id(world, hex) for world in worlds for hex in world.hexes if hex.was}


def _world_problems(worlds: list[_World]) -> Iterator[str]:
    """Problems with whole worlds, which a check of the rows would miss or repeat for each hex."""
    for world in worlds:
        if not world.hexes:
            yield f"{quoted(world.name)} has no hexes. Paint some, or remove the world."
        if not CODE.fullmatch(world.code):
            yield f"{quoted(world.name)} needs a code of 1 to {MAX_CODE} letters or digits."
    for code, count in Counter(world.code for world in worlds).items():
        if count > 1:
            yield f"{count} worlds have the code {quoted(code)}. Give each its own."


def _id(world: _World, hex: _Hex) -> str:
    return f"{world.code}-{place_name(hex.row, hex.column)}"


def _row(world: _World, hex: _Hex) -> Row:
    cells = {"world": world.name, "kind": world.kind, "code": world.code, "hex": _id(world, hex)}
    cells |= {"tile": hex.tile, "points": str(hex.points).removesuffix(".0"), "name": hex.name}
    return Row(_id(world, hex), {column: tidy(text) for column, text in cells.items()})
