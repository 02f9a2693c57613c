"""Every release's backup and export open whole, by the real commands, and play on."""

import hashlib
import json
import zipfile
from pathlib import Path

import pytest

from tests.hosting import Site, Visitor

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text(encoding="utf-8"))


def uploads_in(file):
    with zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if name.startswith("uploads/")]
        return {hashlib.sha256(archive.read(name)).hexdigest() for name in names}


def assert_whole_and_playable(site, file):
    expected = facts_of(file.parent)
    del expected["accounts"]
    found = json.loads(site.python("from tests.releases import opened; opened.print_facts()"))
    found["owners"] = {hex: found["owners"][hex] for hex in expected["owners"]}
    assert {name: found[name] for name in expected} == expected
    assert len(uploads_in(file) & set(found["files"])) == len(expected["photos"])
    assert "1 campaign checked" in site.run("verify").stdout

    turn = site.python("from tests.releases import opened; opened.play_into_the_next_turn()")
    assert int(turn) == expected["campaign"][1] + 1
    assert "1 campaign checked" in site.run("verify").stdout


@every_release
def test_a_backup_is_restored_whole_and_its_people_sign_in(release, tmp_path):
    site = Site(tmp_path / "data")
    site.run("restore", release / "backup.zip")
    assert_whole_and_playable(site, release / "backup.zip")
    with site:
        for name, password in facts_of(release)["accounts"].items():
            visitor = Visitor(site.port)
            assert visitor.sign_in(name, password).status == 302
            for page in ("", "chronicle/", "battles/1/"):
                assert visitor.get(f"/c/the-long-war/{page}").status == 200


@every_release
def test_an_export_is_imported_whole(release, tmp_path):
    site = Site(tmp_path / "data").without_sample(then="User.objects.create_user('Heir')")
    site.run("import_campaign", release / "export.zip", "--gm", "Heir")
    assert_whole_and_playable(site, release / "export.zip")
