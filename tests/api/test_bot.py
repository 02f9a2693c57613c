"""The example bot against a stand-in for the site. `test_served.py` has it play a season."""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

BOT = Path(__file__).parents[2] / "examples" / "bot.py"
WITHOUT_WAITING = (
    "import runpy, sys, time; time.sleep = bool; del sys.argv[0]; runpy.run_path(sys.argv[0])"
)
ANSWERS = {
    "/war/": {"last_entry": 0},
    "/war/nights": {"current": None},
    "/war/decisions": {"decisions": []},
    "/war/entries?after=0": {"entries": [], "more": False},
    "/war/standings": {"final": True, "armies": [{"name": "Orks"}]},
}


@pytest.mark.slow
@pytest.mark.parametrize("address", ["/war/", "/war"])
def test_the_bot_outlasts_answers_that_are_cut_short(address):
    asked = set()

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            is_stream = self.path == "/war/stream"
            body = b"data: {}\n\n" if is_stream else json.dumps(ANSWERS[self.path]).encode()
            self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
            if self.path in asked:
                self.wfile.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body))
            asked.add(self.path)

    with HTTPServer(("127.0.0.1", 0), Site) as site:
        Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{site.server_port}{address}"
        try:
            run = subprocess.run(
                [sys.executable, "-S", "-c", WITHOUT_WAITING, BOT, url],
                env={"MAGRANAX_TOKENS": "mgx_any"},
                capture_output=True,
                text=True,
                timeout=30,
            )
        finally:
            site.shutdown()
    assert run.stdout == "The winner is Orks\n", run.stderr
