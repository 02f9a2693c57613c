"""A map as a spreadsheet, one row for each hex."""

from collections.abc import Mapping

from campaign.engine.board import Board, place_name
from campaign.files.cells import write_csv
from campaign.files.sheets import read_sheet
from campaign.maps.files.rows import MAX_HEXES, MapFile, build_map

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


def read_table(data: bytes, known_owners: Mapping[str, str] | None) -> MapFile:
    sheet = read_sheet(data, COLUMNS, REQUIRED, MAX_HEXES, "hexes")
    found = build_map(sheet.rows, known_owners)
    found.notes[:0] = sheet.notes
    return found


def write_map(board: Board, owners: Mapping[str, str] | None = None) -> str:
    """The map as clean CSV. `owner` and `held` are there only if some hex has an owner."""
    rows: list[list[object]] = [[*COLUMNS] if owners else [*REQUIRED, "name"]]
    for world in board.worlds.values():
        for hex in world.hexes:
            place = place_name(hex.row, hex.column)
            rows.append([world.name, world.kind, world.code, place, hex.tile, hex.points, hex.name])
            if owners:
                rows[-1] += [owners.get(hex.id, ""), hex.held or ""]
    return write_csv(rows)
