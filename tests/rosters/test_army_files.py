import io
import json
from contextlib import suppress
from random import Random

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from battles.rosters.files import BadFile, read_army_list
from tests.rosters.lists import CSV, UNITS, as_json, as_ros, as_rosz, pick, roster


def units_in(data):
    return [(u.name, u.role, u.models, u.points) for u in read_army_list(data).units]


def as_xlsx():
    book = openpyxl.Workbook()
    for line in ["My army", *CSV.splitlines()]:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(out := io.BytesIO())
    return out.getvalue()


FORMATS = {
    "ros": as_ros,
    "ros in UTF-16": lambda: as_ros().decode().replace("utf-8", "utf-16").encode("utf-16"),
    "rosz": as_rosz,
    "json": as_json,
    "csv": CSV.encode,
    "csv with semicolons and a total": lambda: f"{CSV}Total,,25,505".replace(",", ";").encode(),
    "xlsx": as_xlsx,
}


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_units_and_total(kind):
    data = FORMATS[kind]()
    assert units_in(data) == UNITS
    assert (read_army_list(data).points, read_army_list(data).notes) == (505, [])


def test_half_points_and_points_outside_units_still_give_the_files_total():
    halves = [pick(name, "model", 10.5) for name in "ABCD"]
    relic = pick("Relic", "upgrade", 15, category="Stratagems")
    found = read_army_list(as_json(roster(*halves, relic, total=57)))
    assert (len(found.units), found.points) == (4, 57)
    assert found.notes == ["“Relic” is not a unit. Its 15 points are in the total."]


def test_a_total_that_does_not_add_up_is_pointed_out():
    (note,) = read_army_list(f"{CSV}Total,,,500".encode()).notes
    assert "500" in note
    assert "505" in note


def test_a_heading_gives_its_role_to_the_rows_under_it():
    sheet = b"Unit,Size,Pts\nHQ,,\nBoss,1,50\nHeavy Support,,\nGuns,3x,90 pts\n"
    assert units_in(sheet) == [("Boss", "primary_hq", 1, 50), ("Guns", "support", 3, 90)]


REFUSED = {
    "entities": lambda: b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "20 MB once unzipped": lambda: as_rosz(b" " * (20 * 2**20 + 1)),
    "nested more than 64": lambda: b"<roster>" + b"<a>" * 64,
    "more than 64 levels": lambda: b'{"roster":' * 65 + b"1" + b"}" * 65,
    "64 levels deep": lambda: b'{"roster":' + b"[" * 100_000,
    "Line 2: the XML is damaged": lambda: as_ros()[:-20],
    "Line 1: the JSON is damaged": lambda: as_json()[:-20],
    "cannot be unzipped": lambda: as_rosz()[:-30],
    "no “roster”": lambda: b"<catalogue/>",
    "no units": lambda: as_ros(roster()),
    "more than 200 units": lambda: as_json(roster(*[pick("A", "model", 1)] * 201)),
    "2,000 units and options": lambda: as_json(roster(*[{}] * 2001)),
    "“A”: its cost, “NaN”": lambda: as_json(roster(pick("A", "model", "NaN"))),
    "Row 3: under points, “lots” is not a whole number": lambda: CSV.replace(
        "200", "lots"
    ).encode(),
    "Row 4: a unit has 1 to 1,000 models": lambda: CSV.replace(",3,", ",0,").encode(),
    "Row 5: the unit has no points": lambda: CSV.replace("125", "").encode(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(BadFile, match=cause):
        read_army_list(REFUSED[cause]())


@pytest.mark.parametrize("kind", ["ros", "rosz", "json", "csv"])
def test_a_damaged_file_is_read_within_the_limits_or_refused(kind):
    rng, whole = Random(1), FORMATS[kind]()
    for _ in range(150):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.choice(b'0-e"[{<, \xff')
        with suppress(BadFile):
            assert not any(unit.problems() for unit in read_army_list(bytes(data)).units)


def test_check_roster_prints_the_preview_without_a_database(tmp_path, capsys):
    (file := tmp_path / "list.rosz").write_bytes(as_ros())
    call_command("check_roster", str(file))
    assert "Bikers: role to be chosen (Fast Attack), 3 models, 75 points" in capsys.readouterr().out
    call_command("check_roster", str(file), "--json")
    printed = json.loads(capsys.readouterr().out)
    assert (printed["points"], len(printed["units"])) == (505, 4)
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("check_roster", str(tmp_path / "missing.ros"))
