"""2,000 open map pages over 200 campaigns, with moves and then 100 stalled uploads. Linux only.

python -m benchmarks.load [--seconds 20] [--moves 2] [--alone]
"""

import argparse
import json
import re
import resource
import socket
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPException
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from django.db import connection

from benchmarks import release_1
from benchmarks.sites import Line, first_site, judge, seen_in
from tests.processes import Stream, wait_until

CAMPAIGNS = 200
PAGES_EACH = 10
STALLED_UPLOADS = 100
OPENING_AT_ONCE = 3
OPENING_SECONDS = 60  # in release 1's benchmark, which opens its pages by the clock
STREAM_SECONDS = 295  # its address lasts five minutes
ADDRESS = "stream's address"
MOVE = "move"
SHOWN = "move on another page"


class Crowd:
    def __init__(self, port):
        self.port = port
        self.stop = threading.Event()
        self.opening = threading.Semaphore(OPENING_AT_ONCE)
        self.times, self.errors = defaultdict(list), []
        self.listening = set()  # a line for each open page
        self.moved_at = {}  # when each campaign's latest move was sent

    def timed(self, name, line, request, *args, **options):
        try:
            answer = request(line, *args, **options)
        except (AssertionError, OSError, HTTPException) as error:
            self.errors.append(f"{name}: {error!r}")
            line.connection.close()
            return None
        self.times[name].append(answer.seconds)
        return answer

    def watch(self, slug, session):
        """What an open page does: listen, and on news ask for the parts to draw again."""
        line, path = Line(self.port), f"/c/{slug}/"
        with self.opening:
            page = self.timed("opening the page", line, Line.ask, session, path)
            given = self.timed(ADDRESS, line, Line.ask, session, f"{path}live/")
        for news in self.news(line, session, slug, given) if page else ():
            if news["entry"] > (seen := seen_in(page)):
                line.connection.close()  # the server may have closed it while it was idle
                waiting = re.search(r'id="panel"[^>]*data-waiting="(\d*)"', page.text)[1]
                asked = {"waiting": waiting, "picked": "", "hex": "", "seen": seen}
                if drawn := re.search(r'data-drawn="([^"]*)"', page.text):
                    asked["drawn"] = drawn[1]
                address = f"{path}?{urlencode(asked)}"
                update = self.timed(
                    "update", line, Line.ask, session, address, htmx=True, news=True
                )
                page = update or page
                self.times[SHOWN].append(time.monotonic() - self.moved_at[slug])

    def news(self, line, session, slug, given):
        """Each event of the page's stream, and of the next one when its address expires."""
        while given:
            began = time.monotonic()
            try:
                with closing(Stream(self.port, json.loads(given.text)["address"])) as stream:
                    self.listening.add(line)
                    yield from iter(stream.next, None)
            except (OSError, HTTPException) as error:
                problem = f"stream: {error!r}"
            else:
                problem = (
                    "A stream ended early." if time.monotonic() < began + STREAM_SECONDS else ""
                )
            if self.stop.is_set():
                return
            if problem:
                self.errors.append(problem)
                return
            line.connection.close()
            given = self.timed(ADDRESS, line, Line.ask, session, f"/c/{slug}/live/")

    def move(self, slug, session, step):
        self.moved_at[slug] = time.monotonic()
        line = Line(self.port)
        if answer := self.timed(MOVE, line, Line.move, session, slug, step):
            after = answer.headers["Location"]
            self.timed("page after a move", line, Line.ask, session, after, htmx=step.on_map)
        line.connection.close()


def stall_upload(port):
    upload = socket.create_connection(("127.0.0.1", port))
    upload.sendall(b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n")
    upload.sendall(bytes(2**20))
    return upload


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


def total(name, pid, file="status"):
    """A figure from /proc, summed over a process and its children."""
    process = Path(f"/proc/{pid}")
    own = int(re.search(rf"\b{name}:\s*(\d+)", (process / file).read_text())[1])
    children = " ".join(each.read_text() for each in process.glob("task/*/children"))
    return own + sum(total(name, child, file) for child in children.split())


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


def the_same_on_release_1(args):
    """That release's own benchmark, with as many pages."""
    sizes = f"load.CAMPAIGNS, load.OPENING_SECONDS = {CAMPAIGNS}, {OPENING_SECONDS}"
    code = f"from benchmarks import load; {sizes}; load.main()"
    return release_1.python("-c", code, "--seconds", args.seconds, "--moves", args.moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of play; at most 90")
    parser.add_argument("--moves", type=float, default=2, help="a second, over the whole site")
    parser.add_argument("--alone", action="store_true", help="without release 1")
    args = parser.parse_args()
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    if not args.alone:
        print("Release 1, whose pages poll:", the_same_on_release_1(args), "Now:", sep="\n")
    with tempfile.TemporaryDirectory() as folder:
        site, sessions, steps = fill(Path(folder) / "data")
        crowd = Crowd(site.port)
        workers = ThreadPoolExecutor(CAMPAIGNS * (PAGES_EACH + 1))
        with workers as threads, site, ExitStack() as uploads:
            pages = [
                threads.submit(crowd.watch, slug, session)
                for slug, people in sessions.items()
                for session in islice(cycle(people.values()), PAGES_EACH)
            ]
            wait_until(
                lambda: crowd.errors or len(crowd.listening) == len(pages), "every page", 900
            )
            for move in play(crowd, threads, sessions, steps, args.seconds, args.moves):
                move.result()
            time.sleep(2)
            peaks, before = total("VmHWM", site.process.pid), total("VmRSS", site.process.pid)
            twice = before - total("Pss", site.process.pid, "smaps_rollup")
            for _ in range(STALLED_UPLOADS):
                uploads.enter_context(stall_upload(site.port))
            for slug, people in islice(sessions.items(), 50):
                line = Line(site.port)
                crowd.timed("page, uploads stalled", line, Line.ask, people[None], f"/c/{slug}/")
            idle_threads = total("Threads", site.process.pid)
            stalled = 1024 * (total("VmRSS", site.process.pid) - before)
            crowd.stop.set()
        crowd.errors += re.findall(r".* ERROR .*", site.log.read_text())
    print(f"{'In ms':22}{'Requests':>10}{'Median':>10}{'95%':>10}{'Longest':>10}")
    for name, times in crowd.times.items():
        figures = median(times), quantiles(times, n=20)[-1], max(times)
        print(f"{name:22}{len(times):10}", *(f"{1000 * each:9.1f}" for each in figures))
    print(f"Threads, with every stream open and every upload stalled: {idle_threads}")
    print(f"Memory that the stalled uploads added: {stalled / 1e6:.0f} MB")
    print(f"The processes' peaks, with what they share counted twice: {peaks * 1024 / 1e6:.0f} MB")
    print(*crowd.errors[:10], sep="\n", end="")
    return judge(
        [
            ("errors", len(crowd.errors), 0, ""),
            ("a move, 95th percentile", 1000 * quantiles(crowd.times[MOVE], n=20)[-1], 250, " ms"),
            ("peak memory of all the server's processes", (peaks - twice) * 1024 / 1e6, 300, " MB"),
        ]
    )


if __name__ == "__main__":
    raise SystemExit(main())
