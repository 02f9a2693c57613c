"""The key to what a map shows."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from campaign.engine.state.board import Board
from campaign.engine.state.tiles import PLAIN, TileKind
from campaign.engine.state.uses import Uses
from campaign.engine.tile_effects import describe_effects

from . import pieces
from .svg import ROOT_ATTRIBUTES


def _sample(kind: TileKind) -> str:
    """The map draws no icon on a plain hex, so neither does the key."""
    if kind.is_plain:
        return pieces.VACANT + pieces.face(kind, str(kind.points), False)
    return pieces.VACANT + pieces.glyph(kind.icon, 28, colour=pieces.icon_colour(kind))


def legend(board: Board, uses: Uses) -> SafeString:
    owned = pieces.ground("blue", pieces.ALL_SIDES, plain=True)
    entries = [
        (
            _sample(kind),
            capfirst(kind.name),
            effects,
        )
        for kind in board.tiles.values()
        if (effects := describe_effects(kind, uses.settings, board.terms))
    ]
    storm = board.terms.storm.heading
    marks = [
        (
            owned + pieces.face(PLAIN, "750", True),
            "Held",
            "Its owner’s mark, and the points of a game for it",
        ),
        (
            owned + pieces.pips(2),
            "Defences",
            "A dot for each attack beaten off. Appraisals may count too",
        ),
        (
            owned + pieces.CONFIRMED,
            "Confirmed",
            "Has enough defences to be safe, except in an appraisal",
        ),
        (owned + pieces.counter("contested"), "Contested", "Locked until its battle is over"),
        (owned + pieces.counter("fortified"), "Fortified", "Extra points for its defender"),
        (
            owned + pieces.counter("storm"),
            storm,
            "Gives its owner nothing, and counts for no objective",
        ),
        (
            pieces.VACANT + pieces.counter("artifact"),
            "Artifact",
            "A bonus for one battle, for whoever takes the hex next",
        ),
        (pieces.VACANT + pieces.counter("unique"), "Unique tile", "Has a story or a bonus"),
    ]
    is_used = {
        "Defences": uses.confirmed_control,
        "Confirmed": uses.confirmed_control,
        "Fortified": uses.fortifications,
        storm: uses.storms,
        "Artifact": uses.artifacts,
    }
    entries += [(art, name, about) for art, name, about in marks if is_used.get(name, True)]
    items = format_html_join(
        "",
        '<li><svg viewBox="-32 -32 64 64" aria-hidden="true" {}>{}</svg>'
        "<span><b>{}</b> {}</span></li>",
        ((mark_safe(ROOT_ATTRIBUTES), mark_safe(art), name, about) for art, name, about in entries),
    )
    return format_html('<ul class="legend">{}</ul>', items)
