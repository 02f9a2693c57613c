"""Worlds drawn as land: their coasts and terrain, and the sea that they lie in.

Everything is kept dark, so that white text and the armies' colours stand out on it.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from math import cos, dist, pi, sin
from zlib import crc32

from campaign.engine.state.tiles import TileKind

from . import coasts
from .layout import centre
from .pieces import mix

SEA, SHALLOWS, SAND, PARCHMENT = "#0a1b2c", "#3fa7b8", "#d9c58f", "#e6d7ae"
MEADOW, SHADE = "#8fae5a", "#12160f"
SHORE = 22  # the room that a coast takes, beyond the usual margin round a world

Terrain = tuple[tuple[int, int, TileKind], ...]  # each hex's row, column and tile


def island(terrain: Terrain, plain_colour: str) -> tuple[str, str]:
    """The water round a land, and the land, about its own hexes' centres.

    They are apart so that one land's shallows never wash over another.
    """
    coast = coasts.outline([(row, column) for row, column, _ in terrain], reach=4, roughness=21)
    name = f"coast-{crc32(coast.encode()):x}"
    soil = MEADOW if plain_colour == "#ffffff" else plain_colour

    def along(colour: str, width: float, opacity: float = 1) -> str:
        return (
            f'<use href="#{name}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-opacity="{opacity}"/>'
        )

    water = (
        f'<defs><path id="{name}" d="{coast}" fill-rule="evenodd" clip-rule="evenodd"/>'
        f'<clipPath id="in-{name}"><use href="#{name}"/></clipPath></defs>'
        + "".join(along(SHALLOWS, width, 0.035) for width in (150, 118, 90, 66))
        # Ripples, as on an old chart: each is a pale band, all but covered by the next.
        + "".join(
            along(mix(SEA, SHALLOWS, depth + 0.17), width + 1.6)
            + along(mix(SEA, SHALLOWS, depth), width)
            for width, depth in ((44, 0.17), (27, 0.23), (13, 0.32))
        )
    )
    land = (
        f'<use href="#{name}" fill="{mix(SHADE, soil, 0.36)}"/><g clip-path="url(#in-{name})">'
        + _meadows(terrain, soil)
        + _regions(terrain)
        + "".join(along(SAND, width, 0.1) for width in (26, 15, 7))
        + f"</g>{along(SHADE, 3.6, 0.55)}{along(SAND, 1.5, 0.9)}"
    )
    return water, land


def _meadows(terrain: Terrain, soil: str) -> str:
    """Patches of light and shade, so that open country is not one flat colour."""
    chance = random.Random(len(terrain))
    parts = [
        f'<radialGradient id="patch-{colour[1:]}"><stop stop-color="{colour}" stop-opacity=".3"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
        for colour in (soil, SHADE)
    ]
    for row, column, _ in chance.sample(terrain, min(len(terrain) // 3 + 1, 120)):
        x, y = centre(row, column)
        parts.append(
            f'<circle cx="{x}" cy="{y}" r="{chance.randint(55, 115)}" '
            f'fill="url(#patch-{chance.choice((soil, SHADE))[1:]}) none"/>'
        )
    return "".join(parts)


def _regions(terrain: Terrain) -> str:
    """Hexes of one kind run together in its colour. Impassable ground has a hard edge."""
    places = defaultdict(list)
    for row, column, tile in terrain:
        if not tile.is_plain:
            places[tile].append((row, column))
    parts = []
    for tile in sorted(places, key=lambda tile: tile.impassable):
        path = f'<path d="{coasts.outline(places[tile], -5, 7)}" fill-rule="evenodd"'
        if tile.impassable:
            parts.append(
                f'{path} fill="{mix(SHADE, tile.colour, 0.2)}" stroke="{SHADE}" stroke-width="7" '
                f'stroke-opacity=".3"/>{path} fill="url(#hatch) none" stroke="{tile.colour}" '
                'stroke-width="1.2" stroke-opacity=".55"/>'
            )
        else:
            colour = mix(SHADE, tile.colour, 0.46)
            parts.append(
                f'{path} fill="{colour}" fill-opacity=".85" stroke="{colour}" stroke-width="9" '
                'stroke-opacity=".35"/>'
            )
    return "".join(parts)


def sea(box: tuple[int, int, int, int], taken: Sequence[tuple[int, int]]) -> str:
    """Water to well beyond the box, and a compass rose if a corner is clear of what is `taken`."""
    left, top, width, height = box
    far = 8 * max(width, height)
    corners = [
        (x, y) for y in (top + height - 62, top + 62) for x in (left + 62, left + width - 62)
    ]
    room, (x, y) = max((min(dist(at, each) for each in taken), at) for at in corners)
    bearings = "".join(
        f"M{x} {y}l{far * cos(step * pi / 8):.0f} {far * sin(step * pi / 8):.0f}"
        for step in range(16)
    )
    return (
        f'<rect x="{left - far}" y="{top - far}" width="{width + 2 * far}" '
        f'height="{height + 2 * far}" fill="{SEA}"/>'
        f'<path d="{_waves(box)}" fill="none" stroke="{SHALLOWS}" stroke-opacity=".22"/>'
        + (
            f'<path d="{bearings}" stroke="{PARCHMENT}" stroke-opacity=".07"/>{_compass(x, y)}'
            if room > 115
            else ""
        )
    )


def _waves(box: tuple[int, int, int, int]) -> str:
    left, top, width, height = box
    chance = random.Random(0)
    return "".join(
        f"M{left + round((across + chance.random() * 0.7) * width / 8)} "
        f"{top + round((down + chance.random() * 0.7) * height / 6)}q4 4 8 0q4 4 8 0q4 4 8 0"
        for across in range(-3, 11)
        for down in range(-2, 8)
        if chance.random() < 0.6
    )


def _compass(x: int, y: int) -> str:
    points = "".join(
        f'<g transform="rotate({angle}) scale({0.62 if angle % 90 else 1})">'
        f'<path d="M0-42 7-7 0 0Z"/><path d="M0-42-7-7 0 0Z" fill="{SEA}"/></g>'
        for angle in (45, 135, 225, 315, 0, 90, 180, 270)
    )
    return (
        f'<g transform="translate({x} {y})" fill="{PARCHMENT}" stroke="{PARCHMENT}" '
        'stroke-width=".8" opacity=".6"><circle r="31" fill="none"/>'
        f'<circle r="27.5" fill="none" stroke-width=".4"/>{points}</g>'
    )
