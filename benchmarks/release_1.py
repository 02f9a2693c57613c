"""Release 1's code, taken from git, for the benchmarks that measure beside it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

COMMIT = "355479e"
ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = ROOT / "benchmarks" / "in_a_release"


def cache():
    """The folder for what is costly to make. Delete it to start afresh."""
    folder = os.environ.get("BENCHMARK_CACHE") or Path(tempfile.gettempdir(), "magranax-benchmarks")
    Path(folder).mkdir(parents=True, exist_ok=True)
    return Path(folder).resolve()


def checkout():
    """The folder that holds release 1."""
    folder = cache() / COMMIT
    if not folder.exists():
        files = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        unpacked = Path(tempfile.mkdtemp(dir=cache()))
        subprocess.run(["tar", "-x"], input=files, cwd=unpacked, check=True)
        unpacked.rename(folder)
    return folder


def python(*args, **env):
    """What this Python prints, when it is run with release 1's code in place of today's."""
    env = os.environ | {"PYTHONPATH": str(checkout())} | env
    command = [sys.executable, *map(str, args)]
    return subprocess.check_output(command, cwd=checkout(), env=env, text=True)


def site_made_by(script, size, name):
    """The data folder that a script makes with release 1's code. It is made once, and kept."""
    folder = cache() / f"{name}-{size}"
    if not folder.exists():
        print(f"Playing, once, into {folder}. This can take minutes.", flush=True)
        with tempfile.TemporaryDirectory(dir=cache()) as making:
            python(SCRIPTS / script, Path(making, "data"), size)
            Path(making, "data").rename(folder)
    return folder
