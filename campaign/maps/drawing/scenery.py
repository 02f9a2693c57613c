"""The part of a drawing that play never changes: where things are, and what lies behind them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from campaign.engine.state.board import Board, Picture, WorldKind
from campaign.engine.state.tiles import PLAIN, PLAIN_SLUG

from . import land, placing
from .layout import LABEL_HEIGHT, RADIUS, SWAP, Shape, arrange, centre
from .pieces import MUTED, SPACE, text

MARGIN = 20
LONGEST_LABEL = 28
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
TINTS = {
    WorldKind.PLANET: ("#3f6a9c", "#96593a", "#3d7a66", "#80477a", "#857a3c"),
    WorldKind.MOON: ("#666c80", "#6b5788", "#7d665e"),
    WorldKind.HULK: ("#3a4252",),
}


@dataclass(frozen=True, slots=True)
class Scenery:
    box: tuple[int, int, int, int]  # left, top, width, height
    backdrop: str
    centres: list[list[tuple[int, int]]]  # of each world's hexes


class _Look(NamedTuple):
    """All that decides how a world is drawn."""

    name: str
    kind: WorldKind
    tint: str
    places: tuple[tuple[int, int], ...]
    terrain: land.Terrain  # of a land only
    flat: bool
    picture: Picture | None


def scenery(board: Board, shown: str | None, diagram: bool) -> Scenery:
    """Lays out every world, or only the one whose code is `shown`, which keeps its usual tint."""
    seen = dict.fromkeys(WorldKind, 0)
    looks = []
    for world in board.worlds.values():
        tints = TINTS.get(world.kind) or (board.tiles.get(PLAIN_SLUG, PLAIN).colour,)
        tint = tints[seen[world.kind] % len(tints)]
        seen[world.kind] += 1
        if shown in (None, world.code):
            kind = WorldKind.HULK if diagram else world.kind
            lie = world.hexes if kind is WorldKind.LAND and not world.picture else []
            looks.append(
                _Look(
                    "" if diagram and len(board.worlds) == 1 else world.name,
                    kind,
                    tint,
                    tuple([(hex.row, hex.column) for hex in world.hexes]),
                    tuple([(hex.row, hex.column, hex.tile) for hex in lie]),
                    world.flat_topped,
                    world.picture,
                )
            )
    return _scenery(tuple(looks), diagram)


@lru_cache(maxsize=64)
def _scenery(looks: tuple[_Look, ...], diagram: bool) -> Scenery:
    centres = [[centre(*place, look.flat) for place in look.places] for look in looks]
    shapes = [_shape(look, each) for look, each in zip(looks, centres, strict=True)]
    labels = [_label(look.name) for look in looks]
    widths = [13 * len(label) for label in labels]
    waters, parts, boxes, taken = [], [], [], []
    for index, (x, y) in enumerate(arrange(shapes, widths)):
        shape, label, look = shapes[index], labels[index], looks[index]
        centres[index] = [(a + x - shape.x, b + y - shape.y) for a, b in centres[index]]
        moved = f'<g transform="translate({x - shape.x} {y - shape.y})">'
        if look.picture:
            parts.append(f"{moved}{_picture(look.picture, look.flat)}</g>")
            taken += [(x + a * shape.half_width, y + b * shape.half_height) for a, b in _CORNERS]
        elif look.terrain:
            water, ground = land.island(look.terrain, look.tint)
            if look.flat:
                water, ground = f"<g {SWAP}>{water}</g>", f"<g {SWAP}>{ground}</g>"
            waters.append(f"{moved}{water}</g>")
            parts.append(f"{moved}{ground}</g>")
        elif shape.radius:
            parts.append(_disc(x, y, shape.radius, look.tint))
        else:
            parts.append(_hull(centres[index], look.tint, look.flat))
        baseline = y + shape.half_height + 30
        if label:
            parts.append(
                f'<text x="{x}" y="{baseline}" font-size="21" letter-spacing="3" '
                f'fill="{land.PARCHMENT if look.terrain else MUTED}">{text(label)}</text>'
            )
        half = max(shape.half_width, widths[index] // 2)
        below = shape.half_height + (LABEL_HEIGHT - 10 if label else 0)
        boxes.append((x - half, y - shape.half_height, x + half, y + below))
        taken += [*centres[index], *((x + n * widths[index] // 3, baseline) for n in (-1, 0, 1))]
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 0, 0)], strict=True)
    margin = 0 if diagram else MARGIN
    left, top = min(lefts) - margin, min(tops) - margin
    box = (left, top, max(rights) + margin - left, max(bottoms) + margin - top)
    in_space = any(not look.picture and not look.terrain for look in looks)
    if waters and not in_space:
        beyond = land.sea(box, taken)
    else:
        beyond = _stars(*box) if in_space and not diagram and len(looks) > 1 else ""
    glows = "".join(map(_gradients, sorted({look.tint for look in looks if _is_globe(look)})))
    return Scenery(box, beyond + glows + "".join(waters + parts), centres)


def _is_globe(look: _Look) -> bool:
    return look.kind in (WorldKind.PLANET, WorldKind.MOON) and not look.picture


def _shape(look: _Look, centres: Sequence[tuple[int, int]]) -> Shape:
    if look.picture:
        left, top, width, height = map(round, placing.box_of(look.picture, look.flat))
        corners = [(left + RADIUS, top + RADIUS), (left + width - RADIUS, top + height - RADIUS)]
        centres = [*centres, *corners]
    return Shape.around(centres, disc=_is_globe(look), margin=land.SHORE if look.terrain else 0)


def _picture(picture: Picture, flat: bool) -> str:
    left, top, width, height = placing.box_of(picture, flat)
    box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return (
        f'<rect {box} fill="{SPACE}" stroke="{MUTED}" stroke-opacity=".4" stroke-width="3"/>'
        f'<image href="{text(picture.address)}" {box} preserveAspectRatio="none" opacity=".88"/>'
    )


def _label(name: str) -> str:
    return (name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…").upper()


def _gradients(tint: str) -> str:
    return (
        f'<radialGradient id="day-{tint[1:]}" cx=".28" cy=".2" r=".95">'
        f'<stop stop-color="{tint}" stop-opacity=".8"/>'
        f'<stop offset=".5" stop-color="{tint}" stop-opacity=".27"/>'
        f'<stop offset="1" stop-color="{tint}" stop-opacity=".04"/></radialGradient>'
        f'<radialGradient id="air-{tint[1:]}">'
        f'<stop offset=".89" stop-color="{tint}" stop-opacity=".6"/>'
        f'<stop offset=".94" stop-color="{tint}" stop-opacity=".16"/>'
        f'<stop offset="1" stop-color="{tint}" stop-opacity="0"/></radialGradient>'
    )


def _disc(x: int, y: int, radius: int, tint: str) -> str:
    at = f'<circle cx="{x}" cy="{y}"'
    return (
        f'{at} r="{min(round(radius * 1.1), radius + 40)}" fill="url(#air-{tint[1:]}) none"/>'
        f'{at} r="{radius}" fill="#0b0e16"/>{at} r="{radius}" fill="url(#day-{tint[1:]}) none"/>'
    )


def _hull(centres: list[tuple[int, int]], tint: str, flat: bool) -> str:
    if flat:
        path = "".join(f"M{x - 30} {y}l15 26h30l15-26-15-26h-30Z" for x, y in centres)
    else:
        path = "".join(f"M{x} {y - 30}l26 15v30l-26 15-26-15v-30Z" for x, y in centres)
    return (
        f'<path d="{path}" fill="none" stroke="{tint}" stroke-width="15" opacity=".6"/>'
        f'<path d="{path}" fill="#151a25" stroke="#151a25" stroke-width="12"/>'
    )


def _stars(left: int, top: int, width: int, height: int) -> str:
    chance = random.Random(0)
    layers = []
    for size, count in ((1.4, 170), (2.4, 45)):
        dots = "".join(
            f"M{left + round(chance.uniform(-0.2, 1.2) * width)} "
            f"{top + round(chance.uniform(-0.2, 1.2) * height)}h.01"
            for _ in range(count)
        )
        layers.append(f'<path d="{dots}" stroke="#fff" stroke-width="{size}" opacity=".4"/>')
    return "".join(layers)
