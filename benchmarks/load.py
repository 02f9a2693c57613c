"""500 open map pages over 50 campaigns, with moves and then 100 stalled uploads. Linux only.

python -m benchmarks.load [--seconds 60] [--moves 2]
"""

import argparse
import json
import re
import socket
import tempfile
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPException
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from django.db import connection

from benchmarks.sites import Line, first_site, judge, seen_in
from tests.processes import Stream, wait_until

CAMPAIGNS = 50
PAGES_EACH = 10
STALLED_UPLOADS = 100
OPENING_SECONDS = 15
MOVE = "move"
SHOWN = "move on another page"


class Crowd:
    def __init__(self, port):
        self.port = port
        self.stop = threading.Event()
        self.times, self.errors = defaultdict(list), []
        self.listening = []  # the open pages' campaigns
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

    def watch(self, slug, session, delay):
        """What an open page does: listen, and on news ask for the parts to draw again."""
        time.sleep(delay)
        line, path = Line(self.port), f"/c/{slug}/"
        page = self.timed("opening the page", line, Line.ask, session, path)
        given = self.timed("stream's address", line, Line.ask, session, f"{path}live/")
        stream = given and Stream(self.port, json.loads(given.text)["address"])
        self.listening.append(slug)
        while page and stream and (news := stream.next()):
            if news["entry"] > (seen := seen_in(page)):
                line.connection.close()  # the server may have closed it while it was idle
                waiting = re.search(r'id="panel"[^>]*data-waiting="(\d*)"', page.text)[1]
                query = urlencode({"waiting": waiting, "picked": "", "hex": "", "seen": seen})
                page = self.timed("update", line, Line.ask, session, f"{path}?{query}", htmx=True)
                self.times[SHOWN].append(time.monotonic() - self.moved_at[slug])
        if not self.stop.is_set():
            self.errors.append("A stream ended early.")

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


def total(name, pid):
    """A figure from /proc's status, summed over a process and its children."""
    process = Path(f"/proc/{pid}")
    own = int(re.search(rf"{name}:\s*(\d+)", (process / "status").read_text())[1])
    children = " ".join(file.read_text() for file in process.glob("task/*/children"))
    return own + sum(total(name, child) for child in children.split())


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
    parser.add_argument("--seconds", type=int, default=60, help="of play; at most 90")
    parser.add_argument("--moves", type=float, default=2, help="a second, over the whole site")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site, sessions, steps = fill(Path(folder) / "data")
        crowd, rng = Crowd(site.port), Random(1)
        workers = ThreadPoolExecutor(CAMPAIGNS * (PAGES_EACH + 1))
        with workers as threads, site, ExitStack() as uploads:
            pages = [
                threads.submit(crowd.watch, slug, session, rng.uniform(0, OPENING_SECONDS))
                for slug, people in sessions.items()
                for session in islice(cycle(people.values()), PAGES_EACH)
            ]
            wait_until(lambda: len(crowd.listening) == len(pages), "every page to open")
            for move in play(crowd, threads, sessions, steps, args.seconds, args.moves):
                move.result()
            time.sleep(2)
            memory = 1024 * total("VmHWM", site.process.pid)  # what they share counts twice
            before = total("VmRSS", site.process.pid)
            for _ in range(STALLED_UPLOADS):
                uploads.enter_context(stall_upload(site.port))
            for slug, people in sessions.items():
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
