"""Every release's backup and export open whole, by the real commands, and play on.

Each stored value is held against the fixture's own file. A version that renames or reshapes one
says so here, by making the same change to what is read from the file.
"""

import hashlib
import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.processes import PASSWORD, Site, Visitor
from tests.releases.make import EXPORTS

pytestmark = pytest.mark.slow

RELEASES = sorted(each for each in Path(__file__).parent.iterdir() if each.name.isdigit())
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text(encoding="utf-8"))


def uploads_in(file):
    with zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if name.startswith("uploads/")]
        return {hashlib.sha256(archive.read(name)).hexdigest() for name in names}


def tables_in_export(file):
    with zipfile.ZipFile(file) as archive:
        return json.loads(archive.read("campaign.json"))


def tables_in_database(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name} ORDER BY id")]
            for (name,) in names.fetchall()
            if name.startswith(("magranax_", "campaign_", "battles_"))
        }


def reshape_notices(stored):
    """A chat post's words have moved into `facts`."""
    for row in stored["campaign_notice"]:
        if "text" in row:
            facts = {"lines": row.pop("text").splitlines(), "picture": row.pop("picture")}
            row |= {"facts": json.dumps(facts), "number": row.pop("waiting") or 0}
            del row["topic"], row["heading"], row["pings"]


def move_parts_back(found):
    """Release 1 kept each army's part in the latest appraisal on the army's own row."""
    if "armies" in found:
        armies, none = dict(enumerate(found["armies"], 1)), []
        latest = len(found["appraisals"])
        parts = {p["army"]: p for p in found["appraisal_parts"] if p["appraisal"] == latest}
    else:
        armies, none = {army["id"]: army for army in found["campaign_army"]}, "[]"
        latest = {row["campaign_id"]: row["id"] for row in found["campaign_appraisal"]}.values()
        rows = found["campaign_appraisalpart"]
        parts = {part["army_id"]: part for part in rows if part["appraisal_id"] in latest}
    no_part = dict.fromkeys(("may_fortify", "may_storm", "moves", "webway_moves", "barge_used"), 0)
    no_part |= dict.fromkeys(("takeovers", "confirmed_attacked", "failstates_fought"), none)
    for key, army in armies.items():
        army |= {column: parts.get(key, no_part)[column] for column in no_part}


def move_members_back(found):
    """In release 1, each army pointed to its one player."""
    if "armies" in found:
        players = {member["army"]: place for place, member in enumerate(found["members"], 1)}
        for place, army in enumerate(found["armies"], 1):
            army["member"] = players.get(place)
    else:
        players = {member["army_id"]: member["id"] for member in found["campaign_member"]}
        for army in found["campaign_army"]:
            army["member_id"] = players.get(army["id"])


RENAMED_TABLES = {"campaign_player": "campaign_army", "players": "armies"}
RENAMED_COLUMNS = {
    "player": "army",
    "player_id": "army_id",
    "players": "armies",
    "last_player": "last_army",
    "seat": "army_number",
}


def assert_holds(found, stored):
    """It may have more tables, columns and rows."""
    assert stored
    if stored.keys() & RENAMED_TABLES.keys():  # It is release 1's.
        move_parts_back(found)
        move_members_back(found)
    for table, rows in stored.items():
        for place, row in enumerate(rows):
            now = found[RENAMED_TABLES.get(table, table)][place]
            same = {column: now[RENAMED_COLUMNS.get(column, column)] for column in row}
            assert same == row, (table, place)


def assert_the_story_is_told_and_plays_on(site, file, campaigns):
    expected = facts_of(file.parent)
    del expected["accounts"]
    found = json.loads(site.python("from tests.releases import opened; opened.print_facts()"))
    found["owners"] = {hex: found["owners"][hex] for hex in expected["owners"]}
    assert {name: found[name] for name in expected} == expected
    assert len(uploads_in(file) & set(found["files"])) == len(expected["photos"])

    turn = site.python("from tests.releases import opened; opened.play_into_the_next_turn()")
    assert int(turn) == expected["campaign"][1] + 1
    assert f"{campaigns} campaigns checked" in site.run("verify").stdout


def assert_pages_open(site, name, password):
    visitor = Visitor(site.port)
    assert visitor.sign_in(name, password).status == 302
    for slug in EXPORTS:
        links = site.python(f"from tests.releases import opened; opened.print_links({slug!r})")
        assert [link for link in links.split() if visitor.get(link).status != 200] == []
    photos = re.findall(r'<img[^>]* src="([^"]+)"', visitor.get("/c/the-long-war/battles/1/").text)
    assert {visitor.get(photo).status for photo in photos} == {200}


@every_release
def test_a_backup_is_restored_whole_and_its_people_sign_in(release, tmp_path):
    site = Site(tmp_path / "data")
    site.run("restore", release / "backup.zip")
    with zipfile.ZipFile(release / "backup.zip") as archive:
        stored = tables_in_database(archive.extract("database.sqlite3", tmp_path))
    reshape_notices(stored)
    assert_holds(tables_in_database(site.folder / "magranax.sqlite3"), stored)
    campaigns = len(stored["campaign_campaign"])
    assert_the_story_is_told_and_plays_on(site, release / "backup.zip", campaigns)
    accounts = facts_of(release)["accounts"]
    with site:
        for name, password in accounts.items():
            assert Visitor(site.port).sign_in(name, password).status == 302
        assert len(tables_in_database(site.folder / "magranax.sqlite3")["campaign_pushkeys"]) == 1
        assert_pages_open(site, "gm", accounts["gm"])


@every_release
def test_an_export_is_imported_whole(release, tmp_path):
    heir = f"User.objects.create_user('Heir', password={PASSWORD!r})"
    site = Site(tmp_path / "data").without_sample(then=heir)
    for slug, name in EXPORTS.items():
        site.run("import_campaign", release / name, "--gm", "Heir")
        (tmp_path / name).write_bytes(site.run("export_campaign", slug, text=False).stdout)
        assert_holds(tables_in_export(tmp_path / name), tables_in_export(release / name))
    assert_the_story_is_told_and_plays_on(site, release / "export.zip", len(EXPORTS))
    with site:
        assert_pages_open(site, "Heir", PASSWORD)
