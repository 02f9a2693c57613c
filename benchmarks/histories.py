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

SCRIPTS = ROOT / "benchmarks" / "in_a_release"
RELEASES = OLD, NOW = "Release 1", "Now"


def made(times):
    """The data folder. The map is that many times the usual."""
    folder = release_1.cache() / f"histories-{times}"
    if not folder.exists():
        print(f"Playing the campaigns, once, into {folder}. This takes minutes.", flush=True)
        with tempfile.TemporaryDirectory(dir=release_1.cache()) as making:
            release_1.python(SCRIPTS / "make_histories.py", Path(making, "data"), times)
            Path(making, "data").rename(folder)
    return folder


def measure(release, script, times):
    """The JSON that a script prints, when it is run on that release and a copy of the site."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(made(times), Path(temporary, "data"))
        if release == OLD:
            return json.loads(release_1.python(SCRIPTS / script, folder))
        Site(folder).run("migrate")
        command, env = [sys.executable, SCRIPTS / script, folder], {"PYTHONPATH": str(ROOT)}
        return json.loads(subprocess.check_output(command, env=os.environ | env))


def add_map_option(parser):
    parser.add_argument("--map", type=int, default=1, help="times as many hexes as usual")
