"""Make a release's fixtures: `python -m tests.releases.make NUMBER`.

Write its facts.json from what `tests.releases.story` puts in. A released folder never changes.
"""

import sys
import tempfile
from pathlib import Path

from tests.processes import Site

EXPORTS = {"the-long-war": "export.zip", "the-wide-war": "export-ended.zip"}

if __name__ == "__main__":
    release = Path(__file__).resolve().parent / sys.argv[1]
    if (release / "backup.zip").exists():
        sys.exit(f"Release {release.name} has its fixtures. Give the next number.")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data", SITE_URL="http://testserver")
        site.without_sample(then="from tests.releases import story; story.play()")
        site.python("from tests.releases import wide_story; wide_story.play()")
        release.mkdir(exist_ok=True)
        for slug, name in EXPORTS.items():
            (release / name).write_bytes(site.run("export_campaign", slug, text=False).stdout)
        site.run("backup", release / "backup.zip")
