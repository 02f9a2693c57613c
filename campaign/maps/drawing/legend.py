"""The key to what a map shows."""

from functools import cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaign.engine.state.board import Tile

from . import pieces
from .icons import TILE_ICONS
from .svg import ROOT_ATTRIBUTES

TILE_EFFECTS = {
    Tile.HIVE: "One Primary HQ choice, and +1 to takeover dice",
    Tile.CITY: "One Primary HQ choice, and +1 to takeover dice",
    Tile.BASTION: "One Elites choice; a lead helps to seize and reinforce",
    Tile.MANUFACTORUM: "One Support choice; a lead gives extra points",
    Tile.SENSOR: "Attacks reach one hex deeper; +1 to force objective play",
    Tile.SPACEPORT: "One spaceport move in each appraisal",
    Tile.X: "Counts only for objectives",
    Tile.T: "Counts only for objectives",
    Tile.MASTER: "Counts only for objectives",
}


@cache
def legend() -> SafeString:
    owned = pieces.ground("blue", pieces.ALL_SIDES, plain=True)
    entries = [
        (
            pieces.VACANT + pieces.glyph(TILE_ICONS[tile], 28),
            tile.label[0].upper() + tile.label[1:],
            effect,
        )
        for tile, effect in TILE_EFFECTS.items()
    ] + [
        (owned + pieces.face(Tile.PLAIN, "750", True), "Held", "Its owner’s mark, and its points"),
        (owned + pieces.pips(2), "Attacks held", "A dot for each. Appraisals may count too"),
        (owned + pieces.CONFIRMED, "Confirmed", "Can be attacked only in an appraisal"),
        (owned + pieces.counter("contested"), "Contested", "Locked until its battle is resolved"),
        (owned + pieces.counter("fortified"), "Fortified", "Extra points for its defender"),
        (owned + pieces.counter("storm"), "Warp storm", "Gives nothing and counts for nothing"),
        (pieces.VACANT + pieces.counter("artifact"), "Artifact", "Goes to whoever next takes it"),
        (pieces.VACANT + pieces.counter("unique"), "Unique tile", "Has a story or a bonus"),
    ]
    items = format_html_join(
        "",
        '<li><svg viewBox="-32 -32 64 64" aria-hidden="true" {}>{}</svg>'
        "<span><b>{}</b> {}</span></li>",
        ((mark_safe(ROOT_ATTRIBUTES), mark_safe(art), name, about) for art, name, about in entries),
    )
    return format_html('<ul class="legend">{}</ul>', items)
