"""Any board as an SVG, for a page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from django.utils.safestring import SafeString, mark_safe

from campaign.engine.board import Board, Hex, Tile, place_name, touching
from campaign.maps import pieces
from campaign.maps.layout import centre
from campaign.maps.pieces import text
from campaign.maps.scenery import scenery

ROOT_ATTRIBUTES = (
    f'font-family="{pieces.FONT}" font-weight="600" font-size="12.5" text-anchor="middle" '
    f'fill="{pieces.INK}" stroke-linecap="round" stroke-linejoin="round"'
)


class Owner(Protocol):
    """Whoever a hex's `owner` is the number of: a Player row, or an Army."""

    @property
    def number(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def colour(self) -> str: ...


class Army(NamedTuple):
    number: int
    name: str
    colour: str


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
) -> SafeString:
    """Draw the board, or its one `world`. Hexes are given by id.

    `lit` dims all other hexes, `picked` rings hexes in amber and `line` is an arrow through them.
    `captions` replace hexes' points. A `diagram` has no planets and names each hex instead.
    """
    scene = scenery(list(board.worlds.values()), world, diagram)
    armies = {owner.number: (owner.colour, text(owner.name)) for owner in owners}
    shown = [each for each in board.worlds.values() if world in (None, each.code)]
    left, top, width, height = scene.box
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map{" diagram" if diagram else ""}" '
        f'viewBox="{left} {top} {width} {height}" width="{width}" height="{height}" role="img" '
        f'aria-label="{text(title)}" {ROOT_ATTRIBUTES}><defs>{pieces.TILE_DEFS}</defs>',
        scene.backdrop,
    ]
    stops = {}
    for each, box, (dx, dy) in zip(shown, scene.world_boxes, scene.offsets, strict=True):
        parts.append(f'<g data-world="{text(each.code)}" data-box="{box}">')
        owner_at = {(hex.row, hex.column): hex.owner for hex in each.hexes}
        for hex in each.hexes:
            x, y = centre(hex.row, hex.column)
            stops[hex.id] = x, y = x + dx, y + dy
            if captions and hex.id in captions:
                caption = captions[hex.id]
            else:
                caption = place_name(hex.row, hex.column) if diagram else str(hex.points)
            name = text(hex.id)
            about = f"{name}, {_about(hex)}"
            army = None if hex.owner is None else armies.get(hex.owner)
            if army:
                border = tuple(
                    [owner_at.get(at) != hex.owner for at in touching(hex.row, hex.column)]
                )
                inside = pieces.ground(army[0], border, hex.tile == Tile.PLAIN)
                about += f", held by {army[1]}"
                extra = f' data-owner="{hex.owner}"'
            else:
                inside, extra = pieces.VACANT, ""
            inside += pieces.face(hex.tile, caption, bool(army))
            if army and hex.held:
                inside += pieces.CONFIRMED if hex.held >= confirmed_at else pieces.pips(hex.held)
            if hex.id in picked:
                inside += pieces.PICKED
            elif lit is not None and hex.id in lit:
                inside += pieces.LIT
            elif lit is not None and hex.id not in line:
                extra += ' opacity=".45"'
            parts.append(
                f'<g data-hex="{name}" transform="translate({x} {y})"{extra}><title>{about}</title>'
                f"{inside}{_counters(hex, hex.id in contested)}</g>"
            )
        parts.append("</g>")
    if len(points := [stops[stop] for stop in line if stop in stops]) > 1:
        parts.append(pieces.arrow(points))
    parts.append("</svg>")
    return mark_safe("".join(parts))


_LABELS = {tile: tile.label for tile in Tile}


def _about(hex: Hex) -> str:
    about = f"{_LABELS[hex.tile]}, {hex.points} points"
    return f"{text(hex.name)}, {about}" if hex.name else about


def _counters(hex: Hex, contested: bool) -> str:
    drawn = pieces.counter("storm") if hex.storm else ""
    if contested:
        drawn += pieces.counter("contested")
    if hex.fortified:
        drawn += pieces.counter("fortified")
    if hex.artifact:
        drawn += pieces.counter("artifact")
    elif hex.bonus or hex.description:
        drawn += pieces.counter("unique")
    return drawn
