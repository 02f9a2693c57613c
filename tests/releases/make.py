"""Make a release's fixtures: `python -m tests.releases.make NUMBER`.

Write its facts.json from what `tests.releases.story` puts in. A released folder never changes.
"""

import sys
import tempfile
from pathlib import Path

from tests.hosting import Site

if __name__ == "__main__":
    release = Path(__file__).resolve().parent / sys.argv[1]
    if (release / "backup.zip").exists():
        sys.exit(f"Release {release.name} has its fixtures. Give the next number.")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data", SITE_URL="http://testserver")
        site.without_sample(then="from tests.releases.story import play; play()")
        export = site.run("export_campaign", "the-long-war", text=False).stdout
        release.mkdir(exist_ok=True)
        (release / "export.zip").write_bytes(export)
        site.run("backup", release / "backup.zip")
