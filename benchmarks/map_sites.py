"""The same campaign on a server of each release, for `benchmarks.map`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks import release_1
from tests.processes import ROOT, Site

SCRIPTS = ROOT / "benchmarks" / "in_a_release"
PAGE = "/c/war/"


@dataclass
class Move:
    session: str
    kind: str
    path: str
    fields: dict

    def path_in(self, slug):
        return self.path

    @property
    def is_attack(self):
        return self.kind == "attack" and "picked" in self.fields


def made(size):
    folder = release_1.cache() / f"map-{size}"
    if not folder.exists():
        print(f"Playing a campaign, once, into {folder}.", flush=True)
        with tempfile.TemporaryDirectory(dir=release_1.cache()) as making:
            release_1.python(SCRIPTS / "make_map.py", Path(making, "data"), size)
            Path(making, "data").rename(folder)
    return folder


def prepare(code, size, turns, folder):
    """A site that runs the code in that folder, and the moves of its next turns."""
    site = Site(shutil.copytree(made(size), folder), (sys.executable, code / "manage.py"))
    site.run("migrate")
    command = [sys.executable, SCRIPTS / "plan_moves.py", folder, str(turns)]
    plan = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(code)})
    return site, [Move(**move) for move in json.loads(plan)]
