"""What must be true of a file's tables, and of the campaign that they make."""

import json

from django.db import DataError, IntegrityError

from campaign.chronicle import sentences
from campaign.engine import paces
from campaign.engine.state.board import place_name
from campaign.journal import history, store
from campaign.journal.entries import armies_named, hexes_named
from campaign.maps.files.rows import CODE, MAX_HEXES, MAX_WORLDS
from campaign.models import Campaign
from campaign.web.files.raw import BadFile

from .rows import Tables, damaged
from .tables import TABLES
from .tiles import check_tiles

# What values of the wrong shape raise, on their way through the models and the engine.
DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    DataError,
    IntegrityError,
)


def check_tables(tables: Tables) -> None:
    _check_columns(tables)
    _check_storable(tables)
    check_tiles(tables)


def _check_columns(tables: Tables) -> None:
    if odd := sorted(tables.keys() ^ TABLES.keys()):
        raise damaged(f"the table “{odd[0]:.40}” is missing or unknown")
    for name, table in TABLES.items():
        known = {field.name for field in table.fields}
        # An export made before a column was added lacks it, and gets its default.
        needed = {f.name for f in table.fields if not (f.has_default() or f.null or f.blank)}
        for place, row in enumerate(tables[name], 1):
            if missing := needed - row.keys():
                raise damaged(f"in row {place} of {name}, “{min(missing)}” is missing")
            if unknown := row.keys() - known:
                raise BadFile(
                    f"This site knows no column “{min(unknown):.40}” in {name}. If the file "
                    "comes from a newer Magranax, upgrade this site first."
                )
    if len(tables["campaign"]) != 1:
        raise damaged("it must hold exactly one campaign")
    if not 0 < len(tables["hexes"]) <= MAX_HEXES or len(tables["worlds"]) > MAX_WORLDS:
        raise damaged(f"a map has 1 to {MAX_HEXES:,} hexes, on at most {MAX_WORLDS} worlds")


def _check_storable(tables: Tables) -> None:
    """SQLite would take values that could then be neither exported nor moved to PostgreSQL."""
    written = json.dumps(tables, ensure_ascii=False, allow_nan=False).encode()
    if rb"\u0000" in written.replace(rb"\\", b""):
        raise damaged("some text in it has a NUL character")


def check_chronicle(campaign: Campaign) -> None:
    entries = list(campaign.entries.defer("created", "changes"))
    try:
        sentences.tell(campaign, entries)
        for event in (event for entry in entries for event in entry.events):
            # As the chronicle's search reads it.
            armies = armies_named(event)
            if event["kind"] == "order-rolled":
                armies += [roll["player"] for roll in event["rolls"]]
            hexes = hexes_named(event)
            if not all(isinstance(hex, str) for hex in hexes):
                raise ValueError("a hex is not a name")
            if not all(isinstance(army, int) for army in armies):
                raise ValueError("a player is not a number")
    except DAMAGE as error:
        raise damaged("an entry has an event that cannot be read") from error


def check_play(campaign: Campaign) -> None:
    for code, world, *place in campaign.hexes.values_list("code", "world__code", "row", "column"):
        if code != f"{world}-{place_name(*place)}" or not CODE.fullmatch(world):
            raise damaged(f"the name {code} is not that of its place")
    game = store.load(campaign)
    attacks = [store.attack_of(row) for row in campaign.attacks.all()]
    named = {hex.owner for hex in game.board.hexes.values() if hex.owner is not None}
    if named.union(game.queue, *(attack.sides for attack in attacks)) - game.armies.keys():
        raise damaged("it names an army that is not in the campaign")
    if campaign.started and not campaign.ended:
        try:
            paces.of(game).step(game)
        except LookupError as error:
            raise damaged("play is in a step that does not exist") from error
    if mismatches := history.mismatches(campaign):
        raise damaged(f"its history does not add up: {mismatches[0]:.200}")
