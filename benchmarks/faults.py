"""Play campaigns over HTTP while servers and PostgreSQL are killed, then look for what was lost.

python -m benchmarks.faults sqlite|postgresql [--seconds 18]
"""

import argparse
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import django
from django.conf import settings
from psycopg import IsolationLevel

from tests.processes import Postgres, Site, is_listening, wait_until

CAMPAIGNS = 10
ARMIES = 5
ROUNDS_OF_FAULTS = 4
NEEDED = "moves acknowledged", "nights closed", "rounds of sheets carried out"
WRONG = (
    "moves lost",
    "moves made twice or unasked",
    "sheets not carried out as handed in",
    "nights or sheets closed twice",
    "campaigns left halfway",
    "answers: 500",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    parser.add_argument(
        "--seconds", type=int, default=18, help="of play in all, besides the restarts"
    )
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if args.database == "postgresql" else None
        url = postgres.new_database() if postgres else ""
        servers = [Site(folder / "data", DATABASE_URL=url) for _ in range(2)]
        share_database(servers[0].without_sample())
        # It uses the models, so it cannot be imported any sooner.
        from benchmarks import faults_clubs

        players = faults_clubs.enrol(CAMPAIGNS, ARMIES, [server.port for server in servers])
        for server in servers:
            stack.enter_context(server)
        stop = threading.Event()
        with ThreadPoolExecutor(len(players)) as threads:
            playing = [threads.submit(player.play, stop) for player in players]
            try:
                counts = cause_faults(servers, postgres, args.seconds, folder / "backup.zip")
            finally:
                stop.set()
        for each in playing:
            counts.update(each.result())
        for player in players:
            counts.update(player.audit())
        counts.update(faults_clubs.audit())
        copy = Site(folder / "copy")
        copy.run("restore", folder / "backup.zip")
        for name, count in sorted(counts.items()):
            print(f"{name:45}{count:7}")
        print("verify:", servers[0].run("verify").stdout.strip())
        print("verify, on a backup taken in play:", copy.run("verify").stdout.strip())
        if counts["answers: 500"]:
            print(*(server.log.read_text() for server in servers))
    sys.exit(any(counts[name] for name in WRONG) or not all(counts[name] for name in NEEDED))


def share_database(site):
    """The players choose their moves from snapshots of the servers' database, taking no lock."""
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="magranax.settings")
    settings.DATABASES["default"]["OPTIONS"] = (
        {"isolation_level": IsolationLevel.REPEATABLE_READ} if site.env["DATABASE_URL"] else {}
    )
    django.setup()


def cause_faults(servers, postgres, seconds, backup):
    counts = Counter()
    pause = seconds / (2 * ROUNDS_OF_FAULTS + 1)
    for number in range(ROUNDS_OF_FAULTS):
        time.sleep(pause)
        kill_and_start(servers[number % 2])
        counts["servers killed"] += 1
        time.sleep(pause)
        if postgres:
            # An immediate stop is a crash: PostgreSQL must recover from its log.
            postgres.control("restart", "-m", ["immediate", "fast"][number % 2])
            counts["PostgreSQL restarts"] += 1
    servers[0].run("backup", backup)
    time.sleep(pause)
    return counts


def kill_and_start(server):
    server.kill()
    wait_until(lambda: not is_listening(server.port), "the port to be free")
    server.start()


if __name__ == "__main__":
    main()
