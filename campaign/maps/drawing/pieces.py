"""What is drawn on one hex, as SVG around the hex's centre.

Everything is a presentation attribute, so a drawing needs no style sheet.
"""

import html
import re
from collections.abc import Collection
from functools import cache, lru_cache

from campaign.data.colours import COLOURS
from campaign.engine.state.tiles import TileKind

from .layout import HALF_WIDTH, RADIUS, SWAP
from .paths import icon_path

SPACE, INK, MUTED, ACCENT = "#080a10", "#ffffff", "#aab4c8", "#ffb02e"
FONT = "'Barlow Condensed','Barlow Condensed SemiBold','Arial Narrow',sans-serif"

# Clockwise from the top. Side n runs from corner n and faces the nth of board.touching().
CORNERS = (
    (0, -RADIUS),
    (HALF_WIDTH, -RADIUS // 2),
    (HALF_WIDTH, RADIUS // 2),
    (0, RADIUS),
    (-HALF_WIDTH, RADIUS // 2),
    (-HALF_WIDTH, -RADIUS // 2),
)
ALL_SIDES = (True,) * 6

COUNTERS = {
    "contested": ("swords", "#ff6b57", -19, 1),
    "fortified": ("shield", "#a9d2ff", -16, -14),
    "storm": ("cloud-lightning", "#f08bff", 19, 1),
    "artifact": ("gem", "#7dffd4", 16, -14),
    "unique": ("sparkles", "#ffe9a8", 16, -14),
}

# From this many pixels to a unit, hexes show their names. camera.js has the same number.
NAMES_FROM = 1.4
LONGEST_NAME = 20

_HATCH = (
    '<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><path d="M2.5 0v5" stroke="#fff" stroke-opacity=".13"/>'
    "</pattern>"
)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def text(words: str) -> str:
    return html.escape(_NOT_XML.sub(" ", words))


def mix(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def outline(scale: float = 1) -> str:
    return "M" + " ".join(f"{x * scale:.3g} {y * scale:.3g}" for x, y in CORNERS) + "Z"


def glyph(name: str, size: float, x: float = 0, y: float = 0, colour: str = INK) -> str:
    return (
        f'<path transform="translate({x - size / 2:g} {y - size / 2:g}) scale({size / 24:.3g})" '
        f'fill="none" stroke="{colour}" stroke-width="2.2" d="{icon_path(name)}"/>'
    )


def mark(colour: str, scale: float, x: float = 0, y: float = 0) -> str:
    return (
        f'<path d="{COLOURS[colour].path}" transform="translate({x:g} {y:g}) scale({scale:g})" '
        f'fill="{COLOURS[colour].rgb}"/>'
    )


def _tile_id(kind: TileKind) -> str:
    """Named for its look, because one page may hold the maps of several campaigns."""
    return f"tile-{kind.icon}-{kind.colour[1:]}"


def icon_colour(kind: TileKind) -> str:
    """Paler than the kind's colour, so that it shows on terrain of that colour."""
    return mix(kind.colour, INK, 0.4)


def tile_defs(kinds: Collection[TileKind]) -> str:
    looks = {_tile_id(kind): kind for kind in kinds if not kind.is_plain}
    return "".join(
        glyph(kind.icon, 18.5, y=-4, colour=icon_colour(kind)).replace(" ", f' id="{id}" ', 1)
        for id, kind in looks.items()
    ) + (_HATCH if any(kind.impassable for kind in kinds) else "")


VACANT = (
    f'<path d="{outline()}" fill="#fff" fill-opacity=".03" stroke="#fff" stroke-opacity=".17"/>'
)
IMPASSABLE = f'<path d="{outline()}" fill="url(#hatch) none" stroke="#fff" stroke-opacity=".1"/>'
# The land draws its own impassable ground. This is there to be tapped.
UNSEEN = f'<path d="{outline()}" fill-opacity="0"/>'
# Under an owner's tint, so that the terrain does not change its hue. Style sheets take a hex's
# first path for its tint, so this is a polygon.
SHADOW = f'<polygon points="{outline()[1:-1]}" fill="{SPACE}" fill-opacity=".6"/>'
LIT = f'<path d="{outline(0.86)}" fill="none" stroke="{INK}" stroke-width="2"/>'
# Amber alone is lost on gold and orange.
PICKED = (
    f'<path d="{outline(0.92)}" fill="none" stroke="{SPACE}" stroke-width="7"/>'
    f'<path d="{outline(0.92)}" fill="{ACCENT}" fill-opacity=".18" stroke="{ACCENT}" '
    'stroke-width="4.5"/>'
    f'<path d="{outline(0.92)}" fill="none" stroke="{INK}" stroke-width="4.5" '
    'stroke-dasharray="6.9" stroke-linecap="butt"/>'
)
RING = f'<path d="{outline(0.8)}" fill="none" stroke="{INK}" stroke-width="1.5"/>'
LOCK = f'<circle cy="22.5" r="6" fill="{INK}"/>{glyph("lock", 8, y=22.3, colour=SPACE)}'
CONFIRMED = RING + LOCK
# A flat-topped hex has no room for the lock under its points.
FLAT_CONFIRMED = f'<g {SWAP}>{RING}</g><g transform="translate(18 -11)">{LOCK}</g>'

# A club's picture may be of any colours, so whatever is drawn on it has a dark edge.
GRID = (
    f'<polygon points="{outline()[1:-1]}" fill="none" stroke="{SPACE}" stroke-width="2.2" '
    f'stroke-opacity=".4"/><path d="{outline()}" fill="#fff" fill-opacity="0" stroke="#fff" '
    'stroke-width=".7" stroke-opacity=".45"/>'
)
BEHIND_ICON = f'<circle cy="-4" r="12.5" fill="{SPACE}" fill-opacity=".78"/>'


def edged(piece: str, width: float = 2.8) -> str:
    return f'<g stroke="{SPACE}" stroke-width="{width}" paint-order="stroke">{piece}</g>'


@lru_cache(maxsize=1024)
def turned(shapes: str, flat: bool) -> str:
    """Shapes that follow a hex's outline, for a flat-topped hex if need be."""
    return re.sub("<(path|polygon) ", rf"<\1 {SWAP} ", shapes) if flat else shapes


@cache
def ground(
    colour: str, border: tuple[bool, ...], plain: bool, flat: bool = False, on_picture: bool = False
) -> str:
    """An owned hex: its tint, its part of the territory's border, and the owner's mark."""
    rgb = COLOURS[colour].rgb
    sides = "".join(
        f"M{_inset(side, side - 1, border)} {_inset(side + 1, side + 1, border)}"
        for side in range(6)
        if border[side]
    )
    shapes = (
        f'<path d="{outline()}" fill="{rgb}" fill-opacity=".3" stroke="{rgb}" stroke-opacity=".3"/>'
    )
    if sides and on_picture:
        shapes += f'<path d="{sides}" stroke="{SPACE}" stroke-width="5.2"/>'
    if sides:
        shapes += f'<path d="{sides}" stroke="{rgb}" stroke-width="2.6"/>'
    sign = mark(colour, 0.68, y=-6) if plain else mark(colour, 0.52, y=-18 if flat else -19.5)
    return turned(shapes, flat) + (edged(sign, 6) if on_picture else sign)


def _inset(corner: int, next_side: int, border: tuple[bool, ...]) -> str:
    """The end of a border line, moved inwards so that two owners' borders lie side by side."""
    x, y = CORNERS[corner % 6]
    if border[next_side % 6]:
        to_x, to_y = 0, 0
    else:
        # The border carries on in the next hex, so the two halves meet on their shared side.
        to_x, to_y = CORNERS[(corner + 1 if next_side == corner else corner - 1) % 6]
    return f"{x + (to_x - x) * 0.06:.3g} {y + (to_y - y) * 0.06:.3g}"


@lru_cache(maxsize=4096)
def face(tile: TileKind, caption: str, owned: bool, name: str = "", bright: bool = False) -> str:
    """A hex's icon and caption. Seen from near, a named hex has its name and a smaller caption."""
    icon, caption = f'<use href="#{_tile_id(tile)}"/>', text(caption)
    if tile.impassable:
        icon = f'<use href="#{_tile_id(tile)}" y="{0 if name else 4}" opacity=".8"/>'
        caption = words = ""
    elif not tile.is_plain:
        words = f'<text y="15.5">{caption}</text>'
    elif owned:
        icon, words = "", f'<text y="15.5" fill-opacity=".85">{caption}</text>'
    else:
        icon, words = (
            "",
            f'<text y="4" fill-opacity="{".88" if bright else ".62"}">{caption}</text>',
        )
    if not name:
        return icon + words
    short = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
    y = 11.5 if icon or owned else 1
    return (
        f'{icon}<g class="far">{words}</g><g class="near" display="none">'
        f'<text y="{y}" font-size="{min(8.5, 112 / len(short)):.2g}">{text(short)}</text>'
        f'<text y="{y + 6.2:g}" font-size="6.5" fill-opacity=".85">{caption}</text></g>'
    )


def with_names(drawing: str) -> str:
    """The drawing as it is seen from near, for a file, which has no style sheet to do this."""
    near = drawing.replace('<g class="near" display="none">', '<g class="near">')
    return near.replace('<g class="far">', '<g class="far" display="none">')


@lru_cache(maxsize=64)
def pips(held: int) -> str:
    if held > 4:
        return f'<text y="25" font-size="9">×{held}</text>'
    dots = "".join(f"M{(2 * n + 1 - held) * 2.7:.3g} 21h.01" for n in range(held))
    return f'<path d="{dots}" stroke="{INK}" stroke-width="4"/>'


@cache
def counter(kind: str, flat: bool = False) -> str:
    name, colour, x, y = COUNTERS[kind]
    veil = {
        "contested": f'fill="none" stroke="{colour}" stroke-width="3" stroke-dasharray="4 5.1"',
        "storm": 'fill="#2b0640" fill-opacity=".42"',
    }.get(kind)
    return (
        (turned(f'<path d="{outline(0.91)}" {veil}/>', flat) if veil else "")
        + f'<circle cx="{x}" cy="{y}" r="8.5" fill="{colour}" stroke="{SPACE}"/>'
        + glyph(name, 11.5, x, y, SPACE)
    )


def arrow(points: list[tuple[int, int]]) -> str:
    """A line through hex centres, stopping short of the last so as not to hide its tile."""
    (from_x, from_y), (x, y) = points[-2:]
    length = ((x - from_x) ** 2 + (y - from_y) ** 2) ** 0.5 or 1
    dx, dy = (x - from_x) / length, (y - from_y) / length

    def at(back: float, aside: float = 0) -> str:
        return f"{x - dx * back - dy * aside:.1f} {y - dy * back + dx * aside:.1f}"

    path = "M" + " ".join(f"{a} {b}" for a, b in points[:-1]) + f" {at(16)}"
    path += f"M{at(26, 8)} {at(16)} {at(26, -8)}"
    return (
        f'<g class="line" fill="none"><path d="{path}" stroke="{SPACE}" stroke-width="7.5"/>'
        f'<path d="{path}" stroke="{ACCENT}" stroke-width="4"/>'
        f'<circle cx="{points[0][0]}" cy="{points[0][1]}" r="5" fill="{ACCENT}"/></g>'
    )
