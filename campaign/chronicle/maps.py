"""Drawings of the map as it is and as it was."""

from collections.abc import Collection
from hashlib import sha256
from typing import cast

from django.core.cache.backends.locmem import LocMemCache
from django.utils.safestring import SafeString

from campaign.engine.state.attack import OPEN
from campaign.engine.state.board import Board
from campaign.engine.words import plural
from campaign.journal import store
from campaign.maps.drawing.changes import draw_changes
from campaign.maps.drawing.svg import draw
from campaign.models import Army, Campaign

from .timeline import timeline

_small_maps = LocMemCache("small maps", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 60}})


def draw_now(campaign: Campaign, board: Board, armies: list[Army]) -> SafeString:
    attacks = campaign.attacks.filter(stage__in=OPEN, undone=False)
    return draw(
        board,
        armies,
        title=f"The map of {campaign.name}",
        confirmed_at=campaign.settings.confirmed_at,
        contested=set(attacks.values_list("hex", flat=True)),
    )


def draw_then(
    campaign: Campaign,
    armies: list[Army],
    entry: int,
    ringed: Collection[str] = (),
    lit: Collection[str] = (),
) -> SafeString:
    past, board = timeline(campaign), store.load_board(campaign)
    past.restore(board, entry)
    return draw(
        board,
        armies,
        title=f"The map of {campaign.name} after entry {entry}",
        confirmed_at=campaign.settings.confirmed_at,
        contested=past.contested(entry),
        picked=ringed,
        lit=lit or None,
    )


def draw_change(campaign: Campaign, armies: list[Army], after: int, last: int) -> SafeString:
    """The map as entry `last` left it, showing what changed hands since the entry `after`."""
    past = timeline(campaign)
    changed = past.changed(last, since=after)
    title = f"The map, with the {plural(len(changed), 'hex')} that changed hands highlighted"
    return _highlighted(campaign, armies, past.owners(last), changed, title, None)


def draw_hex(campaign: Campaign, armies: list[Army], hex: str) -> SafeString:
    """The hex's world as it is now, showing where the hex is."""
    owners = timeline(campaign).owners(campaign.last_entry)
    world = hex.rpartition("-")[0]
    return _highlighted(campaign, armies, owners, [hex], f"Where {hex} is on the map", world)


def _highlighted(
    campaign: Campaign,
    armies: list[Army],
    owners: dict[str, int | None],
    hexes: list[str],
    title: str,
    world: str | None,
) -> SafeString:
    """Drawn once for all readers, and again only when something in the picture changes."""
    colours = [(army.number, army.colour) for army in armies]
    made_from = repr((campaign.pk, campaign.edition, colours, owners, hexes, title, world))

    def drawn() -> SafeString:
        board = store.load_board(campaign)
        for id, hex in board.hexes.items():
            hex.owner = owners.get(id)
        return draw_changes(board, armies, hexes, title=title, world=world)

    return cast(SafeString, _small_maps.get_or_set(sha256(made_from.encode()).hexdigest(), drawn))
