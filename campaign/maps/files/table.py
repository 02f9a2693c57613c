"""A map as a spreadsheet, one row for each hex."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from campaign.engine.state.board import Board, place_name
from campaign.engine.state.tiles import TileKind
from campaign.web.files.cells import write_csv
from campaign.web.files.sheets import SPLIT_NUMBER, Row, read_sheet
from campaign.web.files.text import whole_number

from .rows import MAX_HEXES, MapFile, build_map

COLUMNS = {
    "world": ("world name",),
    "kind": ("world kind", "world type"),
    "code": ("world code",),
    "hex": ("hex id", "position"),
    "tile": ("tile type",),
    "points": ("pts", "points value"),
    "name": ("hex name",),
    "owner": ("faction", "owned by"),
    "held": ("attacks held",),
}
REQUIRED = ("world", "kind", "code", "hex", "tile", "points")

_TOTAL = re.compile(r"(?i)\b(sub)?(total[se]?|sum|summe|suma|gesamt)\b")


def read_table(
    data: bytes,
    tiles: Mapping[str, TileKind],
    known_owners: Mapping[str, str] | None,
    *,
    new_tiles: bool = False,
) -> MapFile:
    sheet = read_sheet(data, COLUMNS, REQUIRED, MAX_HEXES, "hexes")
    hexes, totals, doubts = [], [], []
    for row in sheet.rows:
        split = row.maybe_split.get("points")
        if _is_total(row, is_last=row is sheet.rows[-1]):
            totals.append(row.place.lower())
        elif split and not row.problem and _is_surely_one_number(split):
            hexes.append(replace(row, problem=_split_number_problem(split, row["points"])))
        else:
            hexes.append(row)
            if split:
                doubts.append(
                    f"{row.place}: “{split}” was read as two cells, so that hex is worth "
                    f"{row['points']} points. If that is wrong, write points without commas."
                )
    found = build_map(hexes, tiles, known_owners, new_tiles=new_tiles)
    found.notes[:0] = sheet.notes + doubts[:1]
    if totals:
        found.notes.append(f"These rows were read as totals and left out: {', '.join(totals)}.")
    return found


def _is_total(row: Row, is_last: bool) -> bool:
    """Whether a row with no hex or tile says "total", or is the last and has only points."""
    words = {column: text for column, text in row.cells.items() if any(map(str.isalpha, text))}
    labels = {column for column, text in words.items() if _TOTAL.search(text)}
    if (words.keys() - labels) & {"hex", "tile"}:
        return False
    filled = {column for column, text in row.cells.items() if text}
    return bool(labels) or (is_last and filled - {"held"} == {"points"})


def _is_surely_one_number(pair: str) -> bool:
    """`50,101` is more likely a hex of 50 points that has a number for its name."""
    number = whole_number(pair)
    return number < 10_000 or number % 500 == 0


def _split_number_problem(pair: str, points: str) -> str:
    return (
        f"“{pair}” is split by its comma into two cells. Write {whole_number(pair)} with no "
        f"comma. If the hex is really worth only {points}, write “{points} pts”."
    )


def write_map(
    board: Board, owners: Mapping[str, str] | None = None, new_tiles: Iterable[TileKind] = ()
) -> str:
    """The map as clean CSV. `owner` and `held` are there only if some hex has an owner.

    Tiles that are yet to be made go by their names, since no campaign knows their slugs.
    """
    names = {kind.slug: kind.name for kind in new_tiles}
    rows: list[list[object]] = [[*COLUMNS] if owners else [*REQUIRED, "name"]]
    for world in board.worlds.values():
        for hex in world.hexes:
            place = place_name(hex.row, hex.column)
            looks_split = SPLIT_NUMBER.fullmatch(pair := f"{hex.points},{hex.name}")
            points = f"{hex.points}{' pts' if looks_split and _is_surely_one_number(pair) else ''}"
            tile = names.get(hex.tile.slug, hex.tile.slug)
            rows.append([world.name, world.kind, world.code, place, tile, points, hex.name])
            if owners:
                rows[-1] += [owners.get(hex.id, ""), hex.held or ""]
    return write_csv(rows)
