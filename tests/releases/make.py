"""Make a release's fixtures: `python -m tests.releases.make NUMBER`.

Write its facts.json and seasons.json from what the stories put in. A released folder never changes.
"""

import sys
import tempfile
from pathlib import Path

from tests.processes import Site

EXPORTS = {"the-long-war": "export.zip", "the-wide-war": "export-ended.zip"}
SEASONS = {
    "the-fen-war": "export-mid-night.zip",
    "the-sealed-war": "export-sheets.zip",
    "the-wide-season": "export-season-ended.zip",
}
WRITE_PACK = """
from magranax.packs import write_pack
with open({file!r}, "wb") as file:
    write_pack(Campaign.objects.get(slug="the-fen-war"), file)
"""

if __name__ == "__main__":
    release = Path(__file__).resolve().parent / sys.argv[1]
    if (release / "backup.zip").exists():
        sys.exit(f"Release {release.name} has its fixtures. Give the next number.")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "data", SITE_URL="http://testserver").without_sample()
        # The seasons come first, because their clock would also ring the others' deadlines.
        for story in ("season_story", "story", "wide_story"):
            site.python(f"from tests.releases import {story}; {story}.play()")
        release.mkdir(exist_ok=True)
        for slug, name in (EXPORTS | SEASONS).items():
            (release / name).write_bytes(site.run("export_campaign", slug, text=False).stdout)
        site.python(WRITE_PACK.format(file=str(release / "pack.zip")))
        site.run("backup", release / "backup.zip")
