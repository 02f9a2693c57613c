"""A first icon and colour for a kind of tile that is known only by its name."""

import re
from collections.abc import Collection

from campaign.data.tile_icons import ICON_GROUPS, TILE_ICONS
from campaign.engine.state.tiles import MAX_TILE_NAME, TileKind
from campaign.engine.words import plural_noun

from .naming import free_slug

COLOURS = {
    "gold": "#f0c674",
    "green": "#4fc27a",
    "blue": "#5fb4f0",
    "red": "#e5645a",
    "violet": "#8f8bf0",
    "teal": "#55d0c4",
    "orange": "#e8945a",
    "pink": "#d98be0",
    "grey": "#c9c4d6",
}
_LOOKS = {
    "forest wood woodland grove jungle": ("trees", "green"),
    "mountain peak hill crag highland": ("mountain", "grey"),
    "river lake sea water ocean coast": ("waves-horizontal", "blue"),
    "marsh swamp fen bog": ("droplet", "teal"),
    "desert dune waste wasteland": ("sun", "orange"),
    "ice snow glacier tundra": ("snowflake", "blue"),
    "farm field farmland mill": ("wheat", "gold"),
    "mine quarry": ("pickaxe", "orange"),
    "forge smithy foundry": ("anvil", "red"),
    "village hamlet settlement": ("house", "orange"),
    "town city": ("houses", "gold"),
    "castle keep fort fortress stronghold citadel": ("castle", "gold"),
    "tower watchtower": ("chess-rook", "violet"),
    "camp outpost": ("tent", "red"),
    "temple shrine abbey monastery": ("church", "pink"),
    "ruin": ("landmark", "violet"),
    "barrow tomb graveyard": ("tombstone", "violet"),
    "port harbour harbor dock": ("anchor", "teal"),
    "capital palace throne": ("crown", "red"),
}
_BY_WORD = {
    form: (icon, COLOURS[colour])
    for words, (icon, colour) in _LOOKS.items()
    for word in words.split()
    for form in (word, plural_noun(word))
}


def guess_kind(name: str, others: Collection[TileKind]) -> TileKind:
    """A kind with no effects. If its name suggests no look, it gets one that the others lack."""
    icons, colours = [kind.icon for kind in others], [kind.colour for kind in others]
    icon = min(ICON_GROUPS["Signs"], key=icons.count)
    colour = min(COLOURS.values(), key=colours.count)
    for word in re.findall(r"\w+", name.lower()):
        icon, colour = _BY_WORD.get(word, (word if word in TILE_ICONS else icon, colour))
    is_plural = re.search("[^sui]s$", name)  # "ruins", but not "fortress" or "oasis"
    plural = name if is_plural else plural_noun(name)[:MAX_TILE_NAME]
    slug = free_slug(name, [kind.slug for kind in others])
    return TileKind(slug, name, plural, icon, colour)
