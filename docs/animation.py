"""Remake the README's animation: `python -m docs.animation`. Needs Chromium.

It plays the sample season from start to finish, and photographs the club screen as it goes.
"""

import io
import os
import tempfile
from collections.abc import Iterator
from itertools import cycle, pairwise
from pathlib import Path
from random import Random

import django
from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright

from docs.screenshots import IMAGES, QUIET
from tests.conftest import CHROMIUM
from tests.processes import Site

SEED = 6  # one whose war stays close
SCREEN = {"viewport": {"width": 1000, "height": 540}, "device_scale_factor": 1.6}
# Leaves out what nobody could read in a second, and keeps the standings in one place.
BRIEFER = """
.screen-tools, .live-side > section:last-child, .on-screen ~ p.muted { display: none }
.on-screen > li:has(.table-number:empty) { display: none }
.live-side > section:has(.on-screen) { order: 1 }
.live-side h1 { font-size: 1.5em !important }
"""


def moments() -> Iterator[int]:
    """Plays the season. At each moment worth showing, yields the milliseconds to show it for."""
    # These can be imported only once Django knows the site's folder.
    from campaign import journal
    from campaign.engine.nights.closing import CloseTurn
    from campaign.models import By
    from magranax.sample import season

    campaign, rng = season.start_season(), Random(SEED)
    for turn, absent in zip(range(1, season.NIGHTS + 1), cycle(season.ABSENT)):
        season.answer_everything(campaign, rng)
        season.pair_all_but(campaign, turn, absent)
        yield 1000 if turn == 1 else 600
        season.answer_everything(campaign, rng)
        yield 900
        journal.perform(campaign, By.CALENDAR, CloseTurn())
    season.answer_everything(campaign, rng)
    yield 2400


def photograph(site: Site) -> list[tuple[Image.Image, int]]:
    frames = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = chromium.new_page(bypass_csp=True, **SCREEN)
        for milliseconds in moments():
            page.goto(f"http://127.0.0.1:{site.port}/c/sample-season/screen/")
            png = page.screenshot(animations="disabled", style=BRIEFER)
            frames.append((Image.open(io.BytesIO(png)).convert("RGB"), milliseconds))
            page.goto("about:blank")
    return frames


def save(frames: list[tuple[Image.Image, int]], path: Path) -> None:
    pictures, durations = zip(*frames, strict=True)
    palette = pictures[-2].quantize(255, Image.Quantize.FASTOCTREE)
    dithered = [pictures[0].quantize(palette=palette)]
    for before, after in pairwise(pictures):
        # Only what changed is dithered anew. Otherwise the worlds shimmer, and the file is large.
        changed = ImageChops.difference(before, after).convert("L").point(bool, "1")
        dithered.append(Image.composite(after.quantize(palette=palette), dithered[-1], changed))
    first, *rest = dithered
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{path.name}: {sum(durations) / 1000} s, {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder) / "data").without_sample() as site,
    ):
        # This process plays in the server's database, from inside Playwright's event loop.
        os.environ.clear()
        os.environ.update(
            site.env, DJANGO_SETTINGS_MODULE="magranax.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1"
        )
        django.setup()
        save(photograph(site), IMAGES / "season.gif")
