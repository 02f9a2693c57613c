"""A small picture of who holds what, in which some hexes stand out. It has no icons or points."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.utils.safestring import SafeString, mark_safe

from campaign.data.colours import COLOURS
from campaign.engine.state.board import Board

from .pieces import CORNERS, INK, SPACE, text
from .scenery import scenery
from .svg import ROOT_ATTRIBUTES, Owner


def draw_changes(
    board: Board,
    owners: Iterable[Owner],
    changed: Collection[str],
    *,
    title: str,
    world: str | None = None,
) -> SafeString:
    """Draw the board, or its one `world`, with the `changed` hexes bright and the others faint."""
    scene, changed = scenery(board, world, False), set(changed)
    colours = {owner.number: COLOURS[owner.colour] for owner in owners}
    shown = [each for each in board.worlds.values() if world in (None, each.code)]
    faint: dict[str, list[str]] = defaultdict(list)
    bright = []
    for each, centres in zip(shown, scene.centres, strict=True):
        shape = _outline(each.flat_topped)
        for hex, (x, y) in zip(each.hexes, centres, strict=True):
            colour = colours.get(hex.owner or 0)
            if hex.id in changed:
                # The army's mark tells it from another of a like colour.
                mark = f'<path d="{colour.path}" transform="scale(1.3)"/>' if colour else ""
                bright.append(
                    f'<g data-changed="{text(hex.id)}" transform="translate({x} {y})">'
                    f'<path d="M0 0{shape}" fill="{colour.rgb if colour else SPACE}" '
                    f'stroke="{INK}" stroke-width="4"/>{mark}</g>'
                )
            elif not hex.tile.impassable:
                faint[colour.rgb if colour else ""].append(f"M{x} {y}{shape}")
    left, top, width, height = scene.box
    # An army's hexes are outlined in its colour, or terrain could be taken for them.
    ground = "".join(
        f'<path d="{"".join(path)}" fill="{rgb}" stroke="{rgb}" stroke-opacity=".5"/>'
        if rgb
        else f'<path d="{"".join(path)}" fill="none" stroke="{INK}" stroke-opacity=".13"/>'
        for rgb, path in sorted(faint.items())
    )
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map" '
        f'viewBox="{left} {top} {width} {height}" width="{width}" height="{height}" role="img" '
        f'aria-label="{text(title)}" {ROOT_ATTRIBUTES}><g opacity=".45">{scene.backdrop}</g>'
        f'<g fill-opacity=".3" stroke-width="2">{ground}</g>'
        f'<g fill="{SPACE}">{"".join(bright)}</g></svg>'
    )


def _outline(flat: bool) -> str:
    """A hex's outline in relative steps, from its centre."""
    corners = [(y, x) if flat else (x, y) for x, y in CORNERS]
    steps = zip([(0, 0), *corners], corners, strict=False)
    return "m" + " ".join(f"{x - a:g} {y - b:g}" for (a, b), (x, y) in steps) + "z"
