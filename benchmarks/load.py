"""500 open map pages over 50 campaigns, with moves going on. Linux only.

python -m benchmarks.load [--seconds 60] [--moves 2]
"""

import argparse
import re
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from django.db import connection

from benchmarks.sites import Line, first_site, judge, seen_in

CAMPAIGNS = 50
PAGES_EACH = 10
POLL_SECONDS = 2
NOTICES_SECONDS = 30
OPENING_SECONDS = 15
MOVE = "move"


class Crowd:
    def __init__(self, port):
        self.port = port
        self.stop = threading.Event()
        self.times, self.errors, self.put_off = defaultdict(list), [], []

    def timed(self, name, line, request, *args, **options):
        try:
            answer = request(line, *args, **options)
        except (AssertionError, OSError, HTTPException) as error:
            self.errors.append(f"{name}: {error!r}")
            line.connection.close()
            return None
        self.times[name].append(answer.seconds)
        return answer

    def watch(self, slug, session, delay):
        """What an open page does: poll, and on news ask for the parts to draw again."""
        time.sleep(delay)
        line, path = Line(self.port), f"/c/{slug}/"
        page = self.timed("opening the page", line, Line.ask, session, path)
        opened = time.monotonic()
        for polls in count(1):
            if not page or self.stop.wait(opened + polls * POLL_SECONDS - time.monotonic()):
                return
            seen = seen_in(page)
            address = f"{path}poll/?seen={seen}"
            poll = self.timed("poll", line, Line.ask, session, address, expect=204, htmx=True)
            if poll and "Retry-After" in poll.headers:
                self.put_off.append(slug)
            news = poll and "HX-Trigger" in poll.headers
            if news or polls * POLL_SECONDS % NOTICES_SECONDS == 0:
                self.count_notices(line, session)
            if news:
                waiting = re.search(r'id="panel"[^>]* data-waiting="(\d*)"', page.text)[1]
                query = urlencode({"waiting": waiting, "picked": "", "hex": "", "seen": seen})
                page = self.timed("update", line, Line.ask, session, f"{path}?{query}", htmx=True)

    def move(self, slug, session, step):
        line = Line(self.port)
        if answer := self.timed(MOVE, line, Line.move, session, slug, step):
            after = answer.headers["Location"]
            self.timed("page after a move", line, Line.ask, session, after, htmx=step.on_map)
            self.count_notices(line, session)
        line.connection.close()

    def count_notices(self, line, session):
        self.timed("count of notices", line, Line.ask, session, "/notices/count/")


def play(crowd, threads, sessions, steps, seconds, rate):
    """Moves arrive at random and wait for no other campaign's, however slow the server is."""
    rng, began, latest = Random(1), time.monotonic(), {}
    due = 0
    for number in count():
        due += rng.expovariate(rate)
        if due > seconds or number == len(steps) * len(sessions):
            return list(latest.values())
        slug, step = list(sessions)[number % len(sessions)], steps[number // len(sessions)]
        time.sleep(max(0, began + due - time.monotonic()))
        if slug in latest:
            latest[slug].result()
        latest[slug] = threads.submit(crowd.move, slug, sessions[slug][step.army], step)


def peak_memory(pid):
    """Each process's highest resident size in bytes, summed: what they share counts twice."""
    process = Path(f"/proc/{pid}")
    peak = 1024 * int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1])
    children = " ".join(file.read_text() for file in process.glob("task/*/children"))
    return peak + sum(map(peak_memory, children.split()))


def fill(folder):
    site = first_site(folder)
    from benchmarks import copies, wars
    from magranax.models import Site

    wars.play_to_the_middle()
    steps = wars.next_steps()
    sessions = {slug: wars.sign_in(slug) for slug in copies.multiply_campaign(CAMPAIGNS)}
    Site.change(has_started=False)  # playing the sample counts towards the server's memory
    connection.close()
    return site, sessions, steps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="of play, once all pages are open")
    parser.add_argument("--moves", type=float, default=2, help="a second, over the whole site")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site, sessions, steps = fill(Path(folder) / "data")
        crowd, rng = Crowd(site.port), Random(1)
        with site, ThreadPoolExecutor(CAMPAIGNS * (PAGES_EACH + 1)) as threads:
            try:
                pages = [
                    threads.submit(crowd.watch, slug, session, rng.uniform(0, OPENING_SECONDS))
                    for slug, people in sessions.items()
                    for session in islice(cycle(people.values()), PAGES_EACH)
                ]
                time.sleep(OPENING_SECONDS + POLL_SECONDS)
                for move in play(crowd, threads, sessions, steps, args.seconds, args.moves):
                    move.result()
                time.sleep(POLL_SECONDS)
            finally:
                crowd.stop.set()
            for page in pages:
                page.result()
            memory = peak_memory(site.process.pid)
        crowd.errors += re.findall(r".* ERROR .*", site.log.read_text())
    print(f"{'In ms':20}{'Requests':>10}{'Median':>10}{'95%':>10}{'Longest':>10}")
    for name, times in crowd.times.items():
        figures = median(times), quantiles(times, n=20)[-1], max(times)
        print(f"{name:20}{len(times):10}", *(f"{1000 * each:9.1f}" for each in figures))
    print(f"Polls put off until the next: {len(crowd.put_off) / len(crowd.times['poll']):.1%}")
    print(*crowd.errors[:10], sep="\n", end="")
    return judge(
        [
            ("errors", len(crowd.errors), 0, ""),
            ("a move, 95th percentile", 1000 * quantiles(crowd.times[MOVE], n=20)[-1], 250, " ms"),
            ("peak memory of all the server's processes", memory / 1e6, 300, " MB"),
        ]
    )


if __name__ == "__main__":
    raise SystemExit(main())
