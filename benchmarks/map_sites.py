"""The same campaign on a server of each release, for `benchmarks.map`."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass

from benchmarks import release_1
from tests.processes import Site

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


def prepare(code, size, turns, folder):
    """A site that runs the code in that folder, and the moves of its next turns."""
    made = release_1.site_made_by("make_map.py", size, "map")
    site = Site(shutil.copytree(made, folder), (sys.executable, code / "manage.py"))
    site.run("migrate")
    command = [sys.executable, release_1.SCRIPTS / "plan_moves.py", folder, str(turns)]
    plan = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(code)})
    return site, [Move(**move) for move in json.loads(plan)]
