"""Which kind of tile a map file's cell means, and the kinds that the file would add."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from statistics import mode

from campaign.engine.state.board import Hex
from campaign.engine.state.tiles import MAX_TILE_KINDS, MAX_TILE_NAME, PLAIN_SLUG, TileKind
from campaign.tiles.guessing import guess_kind
from campaign.web.files.raw import BadFile
from campaign.web.files.text import BLANKS, fold, one_of, quoted

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0-9]+[!?]")


class TileReader:
    def __init__(self, tiles: Mapping[str, TileKind], may_add: bool) -> None:
        self.known, self.may_add = tiles, may_add
        self.spellings = _spellings(tiles)
        self.added: dict[str, TileKind] = {}  # by folded name

    def read(self, text: str) -> TileKind:
        """Raises ValueError for a cell that is no tile."""
        key = fold(text) or text
        if slug := text if text in self.known else self.spellings.get(key):
            return self.known[slug]
        if text.lower() in BLANKS:
            return self.known[PLAIN_SLUG]
        if not self.may_add or _SPREADSHEET_ERROR.fullmatch(text):
            raise ValueError(f"{quoted(text)} is not a tile. Use {one_of(self.known)}.")
        if len(text) > MAX_TILE_NAME:
            raise ValueError(f"the tile {quoted(text)} is longer than {MAX_TILE_NAME} characters.")
        if key not in self.added:
            if len(self.added) == MAX_TILE_KINDS:
                raise BadFile(
                    f"The file has more than {MAX_TILE_KINDS} unknown tiles. Check that the tile "
                    "column holds kinds of tile, and not each hex’s own name."
                )
            self.added[key] = guess_kind(text, [*self.known.values(), *self.added.values()])
        return self.added[key]

    def settle(self, hexes: Iterable[Hex]) -> list[TileKind]:
        """The added kinds. The usual points of each are those that most of its hexes have."""
        using: dict[str, list[Hex]] = {kind.slug: [] for kind in self.added.values()}
        for hex in hexes:
            if hex.tile.slug in using:
                using[hex.tile.slug].append(hex)
        for group in using.values():
            kind = replace(group[0].tile, points=mode(hex.points for hex in group))
            for hex in group:
                hex.tile = kind
        return [group[0].tile for group in using.values()]


def _spellings(tiles: Mapping[str, TileKind]) -> dict[str, str]:
    """Each kind's slug by what a file may call it. Slugs come first, then names, then others."""
    others = {name: slug for slug, kind in tiles.items() for name in kind.other_names.split(",")}
    names = {kind.name: slug for slug, kind in tiles.items()}
    layers = (others, names, {slug: slug for slug in tiles})
    spellings = {fold(name) or name.strip(): slug for each in layers for name, slug in each.items()}
    spellings.pop("", None)
    return spellings


def too_many(count: int) -> str:
    """Why a campaign cannot have that many kinds of tile, if it cannot."""
    if count <= MAX_TILE_KINDS:
        return ""
    return f"That would make {count} kinds of tile, and a campaign has at most {MAX_TILE_KINDS}."
