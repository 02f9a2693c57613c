"""A player opens the map while a crowd opens large fights: `python -m benchmarks.odds_crowd`."""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from django.db import connection

from benchmarks.sites import Line, first_site, judge

VISITORS = 25
ASK_AGAIN_SECONDS = 2  # as a page does when the site is busy
SMALL_QUESTION = "/odds/magranax/"


def large_fight(rounds):
    """200 models of 5 wounds a side, which uses up a fight's whole budget of work."""
    side = {".toughness": 4, ".wounds": 5, ".save": 3}
    side |= {"1.models": 200, "1.strength": 4, "1.damage": "D6"}
    query = {f"{letter}{key}": value for letter in "ab" for key, value in side.items()}
    return f"/odds/vengis-9/fight/?{urlencode(query | {'rounds': rounds})}"


def visit(port, address, until):
    """Whether the visitor had an answer in time."""
    again = False
    while time.monotonic() < until:
        if "data-busy" not in Line(port).ask("", address, htmx=again).text:
            return True
        again = True
        time.sleep(ASK_AGAIN_SECONDS)
    return False


def keep_asking(port, session, address, going):
    line, times = Line(port), []
    while going():
        times.append(1000 * line.ask(session, address).seconds)
        time.sleep(0.2)
    return times


def measure(port, session, slug, addresses, seconds):
    """Milliseconds for each map and each small question, and how many visitors were answered."""
    until = time.monotonic() + seconds
    with ThreadPoolExecutor(VISITORS + 1) as threads:
        visits = [threads.submit(visit, port, address, until) for address in addresses]

        def going():
            return not all(v.done() for v in visits) if visits else time.monotonic() < until

        small = threads.submit(keep_asking, port, "", SMALL_QUESTION, going)
        maps = keep_asking(port, session, f"/c/{slug}/", going)
        return maps, small.result(), sum(each.result() for each in visits)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="that a visitor keeps asking")
    seconds = parser.parse_args().seconds
    crowds = {
        "nobody else": ([], 4),
        "one fight": ([large_fight(50)] * VISITORS, seconds),
        "a fight each": ([large_fight(49 - n) for n in range(VISITORS)], seconds),
    }
    with tempfile.TemporaryDirectory() as folder:
        site = first_site(Path(folder) / "data")
        from benchmarks import wars

        wars.play_to_the_middle()
        session = wars.sign_in(wars.SLUG)[1]
        connection.close()
        print(f"{'In ms':14}{'Map: median':>13}{'longest':>9}{'Small: median':>15}{'longest':>9}")
        longest = 0.0
        with site:
            for address in (f"/c/{wars.SLUG}/", SMALL_QUESTION, "/odds/vengis-9/fight/"):
                Line(site.port).ask(session, address)
            for name, crowd in crowds.items():
                maps, small, answered = measure(site.port, session, wars.SLUG, *crowd)
                figures = f"{median(maps):13.0f}{max(maps):9.0f}{median(small):15.0f}"
                print(f"{name:14}{figures}{max(small):9.0f}  {answered} visitors answered")
                longest = max(longest, *maps)
    if hasattr(os, "getloadavg"):
        print(f"The machine's load over the last minute: {os.getloadavg()[0]:.1f}")
    return judge([("the map, at its longest", longest, 1000, " ms")])


if __name__ == "__main__":
    raise SystemExit(main())
