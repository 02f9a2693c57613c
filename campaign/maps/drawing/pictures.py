"""A drawing as a file of its own, SVG or PNG, with a heading and a key to the armies."""

import re
from base64 import b64encode
from collections.abc import Iterable

import resvg_py
from django.core.files.storage import default_storage

from campaign.models import WorldPicture

from . import pieces
from .icons import VENDOR
from .svg import ROOT_ATTRIBUTES, Owner

WIDTH = 1400
KEY_COLUMNS = 4
TALLEST_MAP = 1400
# A server may have no fonts of its own. The second of these has Greek and Cyrillic.
FONT_FILES = ("barlow-condensed-600.ttf", "fira-sans-extra-condensed-600.ttf")


def as_svg(drawing: str, owners: Iterable[Owner] = (), heading: str = "") -> str:
    """The framed drawing with the club's pictures inside it, so that it opens anywhere."""
    return re.sub(r'<image href="[^"]*/([\w-]+)\.jpg"', _inlined, framed(drawing, owners, heading))


def _inlined(image: re.Match[str]) -> str:
    try:
        with default_storage.open(WorldPicture.file_name(image[1])) as file:
            return f'<image href="data:image/jpeg;base64,{b64encode(file.read()).decode()}"'
    except FileNotFoundError:
        return "<image"


def framed(drawing: str, owners: Iterable[Owner] = (), heading: str = "") -> str:
    """Adds a heading and a key to the armies to a drawing from `svg.draw`."""
    size = re.search(r' width="(\d+)" height="(\d+)"', drawing)
    assert size
    top = 80 if heading else 10
    map_height = min(round(WIDTH * int(size[2]) / int(size[1])), TALLEST_MAP)
    if map_height / int(size[2]) >= pieces.NAMES_FROM:
        drawing = pieces.with_names(drawing)
    bottom = top + map_height + 10
    parts = [
        drawing.replace(
            size[0], f' overflow="visible" y="{top}" width="{WIDTH}" height="{map_height}"', 1
        ),
        _words(heading.upper(), 40, 58, 38, 70),
    ]
    height = bottom
    for index, owner in enumerate(owners):
        row, column = divmod(index, KEY_COLUMNS)
        x, y = 52 + column * (WIDTH - 80) // KEY_COLUMNS, bottom + 24 + row * 40
        parts += [pieces.mark(owner.colour, 1.1, x, y), _words(owner.name, x + 22, y + 8, 24, 28)]
        height = y + 40
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}" {ROOT_ATTRIBUTES}>'
        f'<rect width="{WIDTH}" height="{height}" fill="{pieces.SPACE}"/>{"".join(parts)}</svg>'
    )


def as_png(
    drawing: str, owners: Iterable[Owner] = (), heading: str = "", width: int = WIDTH
) -> bytes:
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=as_svg(drawing, owners, heading),
            width=width,
            font_files=[str(VENDOR / name) for name in FONT_FILES],
        )
    )


def _words(words: str, x: int, y: int, size: int, longest: int) -> str:
    if len(words) > longest:
        words = words[: longest - 1] + "…"
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="start">{pieces.text(words)}</text>'
    )
