"""Real processes on loopback for tests, CI and benchmarks: PostgreSQL, a site and its visitors."""

import http.client
import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

import psycopg

ROOT = Path(__file__).resolve().parent.parent
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
PASSWORD = "seven hills of ash"


def free_port():
    """Below those that clients are given: one that polls a closed port there can reach itself."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


class Postgres:
    """A PostgreSQL of our own, in a temporary folder. `durable=False` skips its disk flushes."""

    def __init__(self, durable=True):
        self.folder = Path(tempfile.mkdtemp(prefix="magranax-postgres-"))
        self.port = free_port()
        self.options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}" + ("" if durable else " -F")

    def __enter__(self):
        if IS_ROOT:
            shutil.chown(self.folder, "postgres")
        self.folder.chmod(0o755)
        self.run("initdb", "-U", "magranax", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.control("start")
        return self

    def __exit__(self, *error):
        self.control("stop", "-m", "immediate")
        shutil.rmtree(self.folder)

    def run(self, program, *args):
        command = [postgres_programs() / program, "-D", self.folder / "data", *args]
        user = "postgres" if IS_ROOT else None
        subprocess.run(command, user=user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, *args):
        self.run("pg_ctl", "-w", "-l", self.folder / "log", "-o", self.options, *args)

    def new_database(self):
        name = f"site_{secrets.token_hex(4)}"
        address = f"postgres://magranax@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"


class Site:
    """A data folder and its settings. Inside `with`, it is also a running `serve`."""

    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **settings):
        self.folder = Path(folder)
        self.program = program
        self.port = free_port()
        ours = ("MAGRANAX_", "DATABASE_URL", "SITE_URL", "EMAIL_", "DJANGO_", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"MAGRANAX_DATA_DIR": str(folder), **settings}
        self.log = self.folder.parent / f"serve-{self.port}.log"
        self.options = {"env": self.env, "cwd": self.folder.parent}

    def run(self, *args, check=True, **options):
        options = {"text": True, "capture_output": True, "timeout": 300} | self.options | options
        done = subprocess.run([*self.program, *map(str, args)], **options)
        assert not check or done.returncode == 0, f"{done.stdout}\n{done.stderr}"
        return done

    def python(self, code):
        return self.run("shell", "-v", "0", "-c", code).stdout.strip()

    def without_sample(self, then=""):
        """Set the database up, so that `serve` does not spend seconds playing the sample."""
        self.python(
            "from django.core.management import call_command; call_command('migrate');"
            f"Site.change(has_started=True); {then}"
        )
        return self

    def start(self, args=("serve",)):
        with self.log.open("a") as log:
            command = [*self.program, *args, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.options)
        try:
            wait_until(self.is_up, "the server")
        except BaseException:
            self.process.kill()
            raise
        return self

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return Visitor(self.port).get("/healthz").status == 200
        except OSError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        """SIGKILL for the worker and its supervisor, as a power cut would end them. Linux only."""
        pid = self.process.pid
        workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        for each in [*workers, pid]:
            os.kill(int(each), signal.SIGKILL)
        self.process.wait()

    def admin_link(self):
        return re.search(r"/setup/[\w-]+/", self.log.read_text())[0]

    __enter__ = start

    def __exit__(self, *error):
        self.stop()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str


class Visitor:
    """As much of a browser as forms need: cookies, Origin and the CSRF token."""

    def __init__(self, port, host=None, tls=None, source="127.0.0.1"):
        self.port = port
        self.host = host
        self.tls = tls
        self.source = source
        self.cookies = SimpleCookie()

    def get(self, path, **headers):
        return self.send("GET", path, None, headers)

    def post(self, path, fields, **headers):
        if "csrftoken" not in self.cookies:
            self.get("/login/")
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **fields}, True)
        return self.send("POST", path, body, headers)

    def sign_up(self, name, path="/signup/"):
        return self.post(path, {"username": name, "password": PASSWORD})

    def sign_in(self, name, password=PASSWORD, **headers):
        return self.post("/login/", {"username": name, "password": password}, **headers)

    def send(self, method, path, body, extra):
        host = f"{self.host or '127.0.0.1'}:{self.port}"
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        headers = {"Host": host, "Cookie": cookies}
        if body is not None:
            headers["Origin"] = f"{'https' if self.tls else 'http'}://{host}"
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        headers |= {name.replace("_", "-"): value for name, value in extra.items()}
        options = {"timeout": 60, "source_address": (self.source, 0)}
        if self.tls:
            line = http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls, **options)
        else:
            line = http.client.HTTPConnection("127.0.0.1", self.port, **options)
        try:
            line.request(method, path, body, headers)
            response = line.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            text = response.read().decode(errors="replace")
            return Answer(response.status, response.headers, text)
        finally:
            line.close()


class Stream:
    """A stream of news. `next` waits for the next event, and gives None when the stream ends."""

    def __init__(self, port, address):
        self.line = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.line.request("GET", address, headers={"Accept-Encoding": "gzip"})
        self.response = self.line.getresponse()

    def next(self):
        for row in self.response:
            if row.startswith(b"data:"):
                return json.loads(row.removeprefix(b"data:"))
        return None

    def close(self):
        self.response.close()
        self.line.close()
