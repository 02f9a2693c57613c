"""The checks on an export's kinds of tile, and on the rows that name them."""

import re

from campaign.data.tile_icons import TILE_ICONS
from campaign.engine.state.tiles import MAX_TILE_KINDS, PLAIN, PLAIN_SLUG
from campaign.web.files.text import quoted

from .rows import Tables, damaged


def check_tiles(tables: Tables) -> None:
    rows = tables["tile_kinds"]
    if len(rows) > MAX_TILE_KINDS:
        raise damaged(f"it has {len(rows):,} kinds of tile, and the most is {MAX_TILE_KINDS}")
    impassable: dict[str, bool] = {}
    for row in rows:
        tile, colour = f"the tile {quoted(str(row['name']))}", str(row.get("colour", PLAIN.colour))
        if row["slug"] in impassable:
            raise damaged(f"two kinds of tile have the slug {quoted(str(row['slug']))}")
        if row["icon"] not in TILE_ICONS:
            raise damaged(f"{tile} has the icon {quoted(str(row['icon']))}, which this site lacks")
        if not re.fullmatch("#[0-9a-f]{6}", colour):
            wanted = "one like #4fc27a, in small letters"
            raise damaged(f"{tile} has the colour {quoted(colour)}, and needs {wanted}")
        impassable[row["slug"]] = bool(row.get("impassable"))
    if PLAIN_SLUG not in impassable:
        raise damaged(f"it has no plain kind of tile, whose slug is “{PLAIN_SLUG}”")
    if impassable[PLAIN_SLUG]:
        raise damaged("its plain kind of tile is impassable")
    for hex in tables["hexes"]:
        if hex["tile"] not in impassable:
            raise damaged(f"{hex['code']:.20} has the unknown tile {quoted(str(hex['tile']))}")
        if impassable[hex["tile"]] and hex.get("owner") is not None:
            raise damaged(f"{hex['code']:.20} is impassable, but has an owner")
    for condition in tables["conditions"]:
        if (slug := condition.get("tile")) and slug not in impassable:
            raise damaged(f"an objective asks for the unknown tile {quoted(str(slug))}")
