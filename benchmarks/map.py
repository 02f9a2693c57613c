"""The map in the browser and on the server, beside release 1.

python -m benchmarks.map [--rounds 3] [--slowdown 4] [--only usual|large]
"""

import shutil
import tempfile
import time
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import release_1
from benchmarks.map_browser import SCREENS, Screen
from benchmarks.map_sites import PAGE, prepare
from benchmarks.sites import Line
from tests.processes import ROOT

PICKS, MOVES_SEEN = 2, 11
POLL_SECONDS = 2  # release 1's. Moves fall at random between its polls.
TURNS = {"usual": 3, "large": 1}
FASTER = {"usual": 2, "large": 4}
HEXES = {"usual": "173 hexes", "large": "5,000 hexes"}


class Release:
    """One release's server, the moves that are still to be made on it, and what was measured."""

    def __init__(self, code, size, folder):
        self.site, self.moves = prepare(code, size, TURNS[size], folder)
        self.ms = defaultdict(list)  # by the row's name, and how many times faster it should be

    def move(self):
        move = self.moves.pop(0)
        with closing((line := Line(self.site.port)).connection):
            return line.move(move.session, "war", move)

    def go_on_to_an_attack(self):
        while not self.moves[0].is_attack:
            self.move()

    def open_and_pick(self, browser, size, kind, slowdown):
        screen = Screen(browser, self.site, self.moves[0].session, kind)
        aim = FASTER[size]

        def note(name, cost):
            self.ms[f"{name}, {kind}", aim].append(cost.ms)
            if slowdown == 1:
                self.ms[f"  its CPU time ({name.lower()}, {kind})", 0].append(cost.cpu_ms)

        if size == "usual":  # on the large map, an empty cache is the least of it
            note("First visit", screen.open(slowdown))
        note("Opening", screen.open(slowdown))
        for _ in range(PICKS):
            ringed, answered = screen.pick(slowdown)
            self.ms[f"A pick's ring, {kind}", aim].append(ringed)
            note("A pick's panel", answered)
        screen.context.close()

    def watch(self, browser):
        screen, rng = Screen(browser, self.site, self.moves[0].session, "phone"), Random(1)
        screen.open(1)
        for _ in range(MOVES_SEEN):
            time.sleep(rng.uniform(0, POLL_SECONDS))
            self.ms["A move, until another screen shows it", 5].append(screen.see(self.move).ms)
        screen.context.close()

    def time_the_server(self):
        """The page of the player to move, which is the first since the last move, and the move."""
        move = self.moves[0]
        with closing((line := Line(self.site.port)).connection):
            page = line.ask(move.session, PAGE)
        answer = self.move()
        if move.is_attack:
            self.ms["Server: the map page", 0.5].append(1000 * page.seconds)
            self.ms["Server: declaring an attack", 0.5].append(1000 * answer.seconds)


def measure(browser, size, options, folder):
    """The releases take turns, so that the machine's noise falls on both."""
    both = Release(release_1.checkout(), size, folder / "old"), Release(ROOT, size, folder / "now")
    with both[0].site, both[1].site:
        for release in both:
            release.go_on_to_an_attack()
            Line(release.site.port).ask(release.moves[0].session, PAGE)  # fills the server's caches
        for kind in [*SCREENS] * (options.rounds if size == "usual" else 1):
            for release in both:
                release.open_and_pick(browser, size, kind, options.slowdown)
        if size == "usual":
            for release in both:
                release.watch(browser)
            while all(release.moves for release in both):
                for release in both:
                    release.time_the_server()
    return both


def show(size, old, now):
    print(
        f"\n{HEXES[size] + ', median in ms':46}{'Release 1':>10}{'Now':>8}{'Faster':>8}{'Aim':>7}"
    )
    missed = False
    for (name, aim), times in old.ms.items():
        before, after = median(times), median(now.ms[name, aim])
        missed |= (short := before / after < aim)
        row = f"{name:46}{before:10.0f}{after:8.0f}{before / after:7.1f}×"
        print(row + (f"{aim:6g}×" if aim else "") + ("  MISSED" if short else ""), flush=True)
    return missed


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="on the usual map")
    parser.add_argument("--slowdown", type=int, default=4, help="1 gives the page's CPU time")
    parser.add_argument("--only", choices=TURNS)
    options, missed = parser.parse_args(), False
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        for size in [options.only] if options.only else TURNS:
            with tempfile.TemporaryDirectory() as folder:
                missed |= show(size, *measure(browser, size, options, Path(folder)))
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
