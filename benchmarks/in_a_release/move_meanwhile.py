"""Time moves in one campaign while the long one is worked on. It runs on either release's code."""

import http.client
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import astuple
from pathlib import Path

from django.db import connection

from benchmarks.sites import CSRF_TOKEN, Line, first_site

TURNS_AHEAD = 18  # so that the moves do not run out
REST_SECONDS = 0.15
BOUNDARY = "benchmark"


def next_moves():
    """How play goes on in a campaign that is not the long one."""
    from benchmarks import wars
    from campaign.models import Campaign

    Campaign.objects.filter(slug=wars.SLUG).update(last_turn=99, earliest_end=99)
    wars.TURNS_AHEAD = TURNS_AHEAD
    sessions = wars.sign_in(wars.SLUG)
    return iter([(sessions[astuple(step)[0]], wars.SLUG, step) for step in wars.next_steps()])


def seconds_for(port, move):
    """A move that has waited 20 seconds for the lock is refused, and its player sends it again."""
    began = time.monotonic()
    while True:
        line = Line(port)
        line.connection.timeout = 60
        with closing(line.connection):
            try:
                line.move(*move)
            except AssertionError as error:
                if "answered 503" not in str(error):
                    raise
            else:
                return time.monotonic() - began


def send(port, session, path, fields=None, file=None):
    """A GM's request, which may take minutes. Gives the answer's body."""
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}"}
    body = None
    if fields is not None:
        headers["Content-Type"] = f"multipart/form-data; boundary={BOUNDARY}"
        texts = fields | {"csrfmiddlewaretoken": CSRF_TOKEN}
        parts = [(f'name="{name}"', value.encode()) for name, value in texts.items()]
        parts += [('name="file"; filename="long.zip"', file)] if file else []
        heading = f"--{BOUNDARY}\r\nContent-Disposition: form-data; %s\r\n\r\n"
        body = b"".join((heading % name).encode() + value + b"\r\n" for name, value in parts)
        body += f"--{BOUNDARY}--\r\n".encode()
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=600)) as line:
        line.request("POST" if body else "GET", path, body, headers)
        answer = line.getresponse()
        assert answer.status == (302 if body else 200), f"{path} answered {answer.status}"
        return answer.read()


def main():
    site = first_site(Path(sys.argv[1]))
    from benchmarks import wars
    from campaign.models import Campaign
    from magranax.models import User

    moves, gm, found = next_moves(), wars.sign_in("long")[None], {}
    User.objects.filter(username="GM of long").update(is_superuser=True)
    last = Campaign.objects.get(slug="long").last_entry
    connection.close()

    def meanwhile(name, *request):
        began, work, waits = time.monotonic(), thread.submit(send, site.port, gm, *request), []
        while not waits or not wait([work], REST_SECONDS).done:
            waits.append(seconds_for(site.port, next(moves)))
        found[name] = [time.monotonic() - began, len(waits), max(waits)]
        return work.result()

    with site, ThreadPoolExecutor(1) as thread:
        seconds_for(site.port, next(moves))  # the first fills the server's caches
        export = meanwhile("exported", "/c/long/export.zip")
        meanwhile("imported", "/import/", {}, export)
        meanwhile(
            "rewound", f"/c/long/desk/rewind/{last // 2}/", {"reason": "A test.", "seen": str(last)}
        )
        meanwhile("deleted", "/c/long/desk/delete/", {"name": "long"})
    print(json.dumps(found))


if __name__ == "__main__":
    main()
