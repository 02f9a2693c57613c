import io

import resvg_py
from PIL import Image, ImageChops

from campaign.maps.drawing.icons import ICONS
from campaign.maps.drawing.paths import icon_path


def sheet_of(icons):
    row = "".join(f'<g transform="translate({24 * n})">{icon}</g>' for n, icon in enumerate(icons))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{24 * len(ICONS)}" height="24" '
        f'fill="none" stroke="#000" stroke-width="2" stroke-linecap="round" '
        f'stroke-linejoin="round">{row}</svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).getchannel("A")


def test_every_icon_looks_the_same_as_one_path():
    joined = sheet_of(f'<path d="{icon_path(name)}"/>' for name in ICONS)
    # Where two strokes meet, their soft edges add up differently.
    assert ImageChops.difference(sheet_of(ICONS.values()), joined).getextrema()[1] < 128
