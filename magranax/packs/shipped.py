"""The packs that come with the site. Each is a TOML file, which is turned into a pack's tables.

Its keys are the tables' columns. A faction holds its own objectives, and a world is drawn in text:
one sign for each hex, which is its tile's `other_names`, and `~` where there is none.
"""

import tomllib
from collections import defaultdict
from importlib.resources import files
from typing import Any

from campaign.engine.state.board import place_name
from campaign.engine.state.factions import Aim
from campaign.engine.state.terms import PLAIN_TERMS
from campaign.models.terms import term_column
from magranax.export.rows import Tables

from .pack import Pack

NO_HEX = "~"


def shipped_pack(slug: str) -> Pack:
    source = tomllib.loads(files("campaign.data").joinpath(f"packs/{slug}.toml").read_text("utf-8"))
    tables: Tables = defaultdict(list)
    terms = {term_column(name): word for name, word in PLAIN_TERMS.written.items()}
    tables["campaign"] = [terms | source.pop("campaign")]
    for world in source.pop("worlds"):
        _add_world(tables, world, source["tile_kinds"])
    for faction in source.pop("factions", []):
        _add_faction(tables, faction)
    pictures: dict[str, bytes] = {}
    return Pack(dict(tables) | source, pictures.__getitem__)


def _add_world(tables: Tables, world: dict[str, Any], kinds: list[dict[str, Any]]) -> None:
    by_sign = {kind["other_names"]: kind for kind in kinds}
    drawing, places = world.pop("drawing"), world.pop("places", {})
    number = len(tables["worlds"]) + 1
    tables["worlds"].append(world | {"number": number})
    for row, line in enumerate(drawing.splitlines()):
        for column, sign in enumerate(line.split(), 1):
            if sign == NO_HEX:
                continue
            place, kind = place_name(row, column), by_sign[sign]
            hex = {"world": number, "code": f"{world['code']}-{place}", "row": row}
            hex |= {"column": column, "tile": kind["slug"], "points": kind["points"]}
            tables["hexes"].append(hex | places.get(place, {}))


def _add_faction(tables: Tables, faction: dict[str, Any]) -> None:
    objectives = faction.pop("objectives")
    tables["factions"].append(faction)
    for aim in Aim:
        tables["objectives"].append({"faction": len(tables["factions"]), "aim": aim.value})
        place = len(tables["objectives"])
        tables["conditions"] += [each | {"objective": place} for each in objectives[aim]]
