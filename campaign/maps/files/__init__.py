"""Reading and writing map files. Nothing here needs Django."""

import csv
from collections.abc import Mapping
from pathlib import Path

from campaign.data.tiles import TILES
from campaign.engine.state.board import Board
from campaign.engine.state.tiles import TileKind
from campaign.web.files.raw import check_size
from campaign.web.files.sheets import Row

from .hexjson import looks_like_json, read_hexjson
from .rows import MapFile, build_map
from .table import read_table, write_map

__all__ = ["MapFile", "default_board", "read_map", "write_map"]

DEFAULT_MAP = Path(__file__).parents[2] / "data" / "magranax-map.csv"


def read_map(
    data: bytes,
    filename: str,
    known_owners: Mapping[str, str] | None = None,
    tiles: Mapping[str, TileKind] = TILES,
    *,
    new_tiles: bool = False,
) -> MapFile:
    """Read CSV, .xlsx or HexJSON, told apart by content, or raise BadFile with every problem.

    `known_owners` maps each name that an owner may go by to how `MapFile.owners` spells it.
    Without it, any owner is accepted. With `new_tiles`, an unknown tile becomes a new kind.
    """
    check_size(data)
    if looks_like_json(data) or filename.lower().endswith("json"):
        return read_hexjson(data, filename, tiles)
    return read_table(data, tiles, known_owners, new_tiles=new_tiles)


def default_board() -> Board:
    """Read as the clean CSV that it is: guessing an encoding loads 25 MB that a server keeps."""
    lines = csv.DictReader(DEFAULT_MAP.read_text("utf-8").splitlines())
    rows = [Row(f"Row {number}", cells) for number, cells in enumerate(lines, 2)]
    return build_map(rows, TILES, None).board
