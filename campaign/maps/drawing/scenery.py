"""The part of a drawing that play never changes: where things are, and what lies behind them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from campaign.engine.state.board import World, WorldKind

from .layout import LABEL_HEIGHT, Shape, arrange, centre
from .pieces import MUTED, text

MARGIN = 20
LONGEST_LABEL = 28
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


def scenery(worlds: Sequence[World], shown: str | None, diagram: bool) -> Scenery:
    """Lays out every world, or only the one whose code is `shown`, which keeps its usual tint."""
    seen = dict.fromkeys(WorldKind, 0)
    outlines = []
    for world in worlds:
        tints = TINTS[world.kind]
        tint = tints[seen[world.kind] % len(tints)]
        seen[world.kind] += 1
        if shown in (None, world.code):
            name = "" if diagram and len(worlds) == 1 else world.name
            places = tuple([(hex.row, hex.column) for hex in world.hexes])
            outlines.append((name, tint, not diagram and world.kind != WorldKind.HULK, places))
    return _scenery(tuple(outlines), stars=not diagram)


@lru_cache(maxsize=64)
def _scenery(
    worlds: tuple[tuple[str, str, bool, tuple[tuple[int, int], ...]], ...], stars: bool
) -> Scenery:
    centres = [[centre(*place) for place in places] for *_, places in worlds]
    shapes = [Shape.around(c, disc=world[2]) for c, world in zip(centres, worlds, strict=True)]
    labels = [_label(world[0]) for world in worlds]
    widths = [13 * len(label) for label in labels]
    parts, boxes = [], []
    for index, (x, y) in enumerate(arrange(shapes, widths)):
        shape, label, tint = shapes[index], labels[index], worlds[index][1]
        centres[index] = [(a + x - shape.x, b + y - shape.y) for a, b in centres[index]]
        if shape.radius:
            parts.append(_disc(x, y, shape.radius, tint))
        else:
            parts.append(_hull(centres[index], tint))
        if label:
            parts.append(
                f'<text x="{x}" y="{y + shape.half_height + 30}" font-size="21" '
                f'letter-spacing="3" fill="{MUTED}">{text(label)}</text>'
            )
        half = max(shape.half_width, widths[index] // 2)
        below = shape.half_height + (LABEL_HEIGHT - 10 if label else 0)
        boxes.append((x - half, y - shape.half_height, x + half, y + below))
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 0, 0)], strict=True)
    margin = MARGIN if stars else 0
    left, top = min(lefts) - margin, min(tops) - margin
    box = (left, top, max(rights) + margin - left, max(bottoms) + margin - top)
    return Scenery(
        box,
        (_stars(*box) if stars and len(worlds) > 1 else "")
        + "".join(_gradients(tint) for tint in sorted({world[1] for world in worlds if world[2]}))
        + "".join(parts),
        centres,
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


def _hull(centres: list[tuple[int, int]], tint: str) -> str:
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
