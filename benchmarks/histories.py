"""A site with a usual campaign and a long one, made once by release 1, and copies of that site."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import release_1
from tests.processes import ROOT, Site

RELEASES = OLD, NOW = "Release 1", "Now"


def measure(release, script, times):
    """The JSON that a script prints, when it is run on that release and a copy of the site."""
    with tempfile.TemporaryDirectory() as temporary:
        made = release_1.site_made_by("make_histories.py", times, "histories")
        folder = shutil.copytree(made, Path(temporary, "data"))
        if release == OLD:
            return json.loads(release_1.python(release_1.SCRIPTS / script, folder))
        Site(folder).run("migrate")
        command = [sys.executable, release_1.SCRIPTS / script, folder]
        env = {"PYTHONPATH": str(ROOT)}
        return json.loads(subprocess.check_output(command, env=os.environ | env))


def add_map_option(parser):
    parser.add_argument("--map", type=int, default=1, help="times as many hexes as usual")
