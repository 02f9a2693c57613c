"""What the speed benchmarks share: a site to fill, a browser's connection, and the last table."""

import gzip
import http.client
import os
import time
from dataclasses import dataclass
from urllib.parse import urlencode

import django
from django.conf import settings

from tests.processes import Site

CSRF_TOKEN = "b" * 32


def first_site(folder):
    """An empty site, which this process's models then work on. Import them only after this."""
    site = Site(folder).without_sample()
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(site.env, DJANGO_SETTINGS_MODULE="magranax.settings")
    django.setup()
    str(settings.SECRET_KEY)  # made at first use, and every copy of the site needs the same one
    return site


@dataclass
class Timed:
    seconds: float
    headers: http.client.HTTPMessage
    text: str


class Line:
    """One connection, kept open and offering gzip, as a browser's is."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)

    def ask(self, session, path, fields=None, *, expect=200, htmx=False, news=False):
        headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}",
            "Accept-Encoding": "gzip",
        }
        if htmx:
            headers["HX-Request"] = "true"
        if news:
            headers["X-News"] = "yes"
        body = None
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            body = urlencode(fields | {"csrfmiddlewaretoken": CSRF_TOKEN}).encode()
        began = time.perf_counter()
        self.connection.request("POST" if fields else "GET", path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        seconds = time.perf_counter() - began
        assert response.status == expect, f"{path} answered {response.status}"
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Timed(seconds, response.headers, content.decode())

    def move(self, session, slug, step):
        answer = self.ask(session, step.path_in(slug), step.fields, expect=302, htmx=True)
        # A stale form also redirects, but with a message.
        assert "messages=" not in answer.headers.get("Set-Cookie", ""), f"{step} was refused"
        return answer


def judge(rows):
    """Print (name, figure, limit, unit) rows. Gives whether any is over its limit."""
    print(f"\n{'':52}{'Measured':>12}{'At most':>12}")
    for name, figure, limit, unit in rows:
        measured, most = f"{round(figure, 0 if figure >= 100 else 2):g}{unit}", f"{limit:g}{unit}"
        print(f"{name:52}{measured:>12}{most:>12}{'  MISSED' if figure > limit else ''}")
    return any(figure > limit for _, figure, limit, _ in rows)


def seen_in(page):
    """The last entry that a map page, or an update to one, says it has drawn."""
    return int(page.text.partition('data-seen="')[2].partition('"')[0])
