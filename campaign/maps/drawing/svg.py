"""Any board as an SVG, for a page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from django.utils.safestring import SafeString

from campaign.engine.state.board import Board, Hex, World, WorldKind, place_name, touching

from . import pieces
from .pieces import text
from .scenery import scenery

ROOT_ATTRIBUTES = (
    f'font-family="{pieces.FONT}" font-weight="600" font-size="12.5" text-anchor="middle" '
    f'fill="{pieces.INK}" stroke-linecap="round" stroke-linejoin="round"'
)

HEX_START = "<g data-hex="

_COUNTER_WORDS = {"storm": "warp storm", "unique": "unique tile"}
_Armies = dict[int | None, tuple[str, str]]  # colour and escaped name, by owner


class Owner(Protocol):
    """An army as a drawing needs it: an Army row or a DrawnArmy."""

    @property
    def number(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def colour(self) -> str: ...


class DrawnArmy(NamedTuple):
    number: int
    name: str
    colour: str


class Drawing(SafeString):
    """An SVG that knows the parts it was joined from. Each hex is one of them."""

    parts: list[str]


def draw(
    board: Board,
    owners: Iterable[Owner] = (),
    *,
    title: str = "The map",
    confirmed_at: int = 4,
    world: str | None = None,
    contested: Collection[str] = (),
    lit: Collection[str] | None = None,
    picked: Collection[str] = (),
    line: Sequence[str] = (),
    captions: Mapping[str, str] | None = None,
    diagram: bool = False,
) -> Drawing:
    """Draw the board, or its one `world`. Hexes are given by id.

    `lit` dims all other hexes, `picked` rings hexes in amber and `line` is an arrow through them.
    `captions` replace hexes' points. A `diagram` has no planets and names each hex instead.
    """
    scene = scenery(board, world, diagram)
    armies: _Armies = {owner.number: (owner.colour, text(owner.name)) for owner in owners}
    captions = captions or {}
    shown = [each for each in board.worlds.values() if world in (None, each.code)]
    dims_a_picture = lit is not None and any(each.picture for each in shown)
    left, top, width, height = scene.box
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map{" diagram" if diagram else ""}" '
        f'viewBox="{left} {top} {width} {height}" width="{width}" height="{height}" role="img" '
        f'aria-label="{text(title)}" {ROOT_ATTRIBUTES}>',
        f"<defs>{pieces.tile_defs(board.tiles.values())}</defs>",
        f'<g opacity=".45">{scene.backdrop}</g>' if dims_a_picture else scene.backdrop,
    ]
    stops = {}
    for each, centres in zip(shown, scene.centres, strict=True):
        code, flat = text(each.code), each.flat_topped
        marks = (' data-flat=""' if flat else "") + (' data-picture=""' if each.picture else "")
        parts.append(f'<g data-world="{code}"{marks}>')
        for hex, (x, y) in zip(each.hexes, centres, strict=True):
            id = hex.id
            name = id if code == each.code else text(id)
            stops[id] = x, y
            caption = place_name(hex.row, hex.column) if diagram else str(hex.points)
            about, inside, extra = _hex(each, hex, armies, captions.get(id, caption), confirmed_at)
            if id in picked:
                inside += pieces.turned(pieces.PICKED, flat)
            elif lit is not None and id in lit:
                inside += pieces.turned(pieces.LIT, flat)
            elif lit is not None and id not in line:
                extra += ' opacity=".45"'
            for kind in _counters(hex, id in contested):
                about += f", {text(board.terms.reword(_COUNTER_WORDS.get(kind, kind)))}"
                inside += pieces.counter(kind, flat)
            parts.append(
                f'{HEX_START}"{name}" transform="translate({x} {y})"{extra}>'
                f"<title>{name}, {about}</title>{inside}</g>"
            )
        parts.append("</g>")
    if len(points := [stops[stop] for stop in line if stop in stops]) > 1:
        parts.append(pieces.arrow(points))
    parts.append("</svg>")
    drawing = Drawing("".join(parts))
    drawing.parts = parts
    return drawing


def _hex(
    world: World, hex: Hex, armies: _Armies, caption: str, confirmed_at: int
) -> tuple[str, str, str]:
    """A hex's description, its SVG and the attributes of its element."""
    tile, owner = hex.tile, hex.owner
    about = f"{text(tile.name)}, {'impassable' if tile.impassable else f'{hex.points} points'}"
    if hex.name:
        about = f"{text(hex.name)}, {about}"
    flat, on_picture = world.flat_topped, world.picture is not None
    in_space = not on_picture and world.kind is not WorldKind.LAND
    face = pieces.face(tile, caption, owner in armies, hex.name, bright=not in_space)
    if on_picture:
        has_icon = not (tile.is_plain or tile.impassable)
        face = (pieces.BEHIND_ICON if has_icon and owner not in armies else "") + pieces.edged(face)
    if owner not in armies:
        return about, pieces.turned(_bare(world, hex), flat) + face, ""
    colour, army = armies[owner]
    own = [(near.row, near.column) for near in hex.neighbours if near.owner == owner]
    border = tuple([place not in own for place in touching(hex.row, hex.column)])
    inside = pieces.ground(colour, border, tile.is_plain, flat, on_picture) + face
    if not in_space:
        inside = pieces.turned(pieces.SHADOW, flat) + inside
    if hex.held >= confirmed_at:
        inside += pieces.FLAT_CONFIRMED if flat else pieces.CONFIRMED
        army += ", confirmed"
    elif hex.held:
        inside += pieces.pips(hex.held)
    return f"{about}, held by {army}", inside, f' data-owner="{owner}"'


def _bare(world: World, hex: Hex) -> str:
    """The outline of a hex that nobody holds."""
    if world.picture:
        return pieces.SHADOW + pieces.IMPASSABLE if hex.tile.impassable else pieces.GRID
    if hex.tile.impassable:
        return pieces.UNSEEN if world.kind is WorldKind.LAND else pieces.IMPASSABLE
    return pieces.VACANT


def _counters(hex: Hex, contested: bool) -> list[str]:
    kinds = ["storm"] if hex.storm else []
    if contested:
        kinds.append("contested")
    if hex.fortified:
        kinds.append("fortified")
    if hex.artifact:
        kinds.append("artifact")
    elif hex.bonus or hex.description:
        kinds.append("unique")
    return kinds
