import csv
import io
import json
import math
from itertools import combinations, product
from pathlib import Path

import openpyxl
import pytest

from campaign.maps.files import default_board, read_map, write_map
from campaign.web.files.raw import BadFile

CLEAN = (Path(__file__).parents[1] / "examples/position.csv").read_text()
CLEAN = CLEAN.replace("Central Hive", "Cité Ø")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
HEADER = "world,kind,code,hex,tile,points,name,owner,held\n"
LETTERS = {"plain": "", "hive": "H", "city": "c", "spaceport": "Sp", "sensor": "S", "master": "★"}


def clean(data, **options):
    found = read_map(data, "map.csv", **options)
    return write_map(found.board, found.owners)


def problems(text, **options):
    with pytest.raises(BadFile) as refusal:
        read_map(text.encode(), "map", **options)
    return refusal.value.problems


def as_csv(rows, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def as_xlsx(rows):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Map")
    for row in [["Our map"], [], *rows]:
        sheet.append([None, *(float(cell) if cell.isdigit() else cell for cell in row)])
    book.save(out := io.BytesIO())
    return out.getvalue()


def changed(column, change):
    return [ROWS[0], *([*r[:column], change(r[column]), *r[column + 1 :]] for r in ROWS[1:])]


SAVED = {
    "semicolons, Windows": lambda: as_csv(ROWS, ";", "cp1252"),
    "tabs, UTF-16": lambda: as_csv(ROWS, "\t", "utf-16"),
    "UTF-16 without a BOM": lambda: as_csv(ROWS, ",", "utf-16-be"),
    "a BOM": lambda: as_csv(ROWS, ",", "utf-8-sig"),
    "old Mac line ends": lambda: CLEAN.replace("\n", "\r").encode(),
    "copied from a chat": lambda: f"```csv\n{CLEAN}```\n".encode(),
    "columns reversed": lambda: as_csv(row[::-1] for row in ROWS),
    "spaces": lambda: as_csv([f" {cell} " for cell in row] for row in ROWS),
    "title and gaps": lambda: as_csv([["World map, v2"], [], *ROWS[:9], [""] * 9, *ROWS[9:]], ";"),
    "upper-case header": lambda: as_csv([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "lower-case hexes": lambda: as_csv(changed(3, str.lower)),
    "tile letters": lambda: as_csv(changed(4, lambda tile: LETTERS.get(tile, tile.upper()))),
    "1,500 pts": lambda: as_csv(changed(5, lambda points: f"{int(points):,} pts")),
    "1.500": lambda: as_csv(changed(5, lambda points: f"{int(points):,}".replace(",", "."))),
    "Space Marines": lambda: as_csv(changed(7, lambda owner: owner.replace("-", " ").title())),
    "merged cells": lambda: as_csv([*ROWS[:2], ["", "", "", *ROWS[2][3:]], *ROWS[3:]]),
    "xlsx": lambda: as_xlsx(ROWS),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_map_is_the_same_however_it_was_saved(way):
    assert clean(SAVED[way]()) == CLEAN


def test_the_default_map_is_that_of_rule_1_1():
    board = default_board()
    assert (len(board.worlds), len(board.hexes)) == (6, 173)
    touching = {hex.id[2:] for hex in board.hexes["I-E5"].neighbours}
    assert touching == {"E4", "E6", "D4", "D5", "F4", "F5"}


def test_every_problem_is_listed_with_its_row():
    found = problems(
        HEADER + "Ka,planet,K,A1,hiv,500,,,\n"
        "Ka,moon,K,A2,plain,lots,,,\n"
        "\n"
        "Ka,planet,K,A1,plain,-5,,,2\n"
        "Kb,planet,K,11,plain,500,,squats,\n"
        "Ka,comet,L,A1,plain,,,,\n",
        known_owners={"Orks": "orks"},
    )
    expected = [
        "Row 2: “hiv” is not a tile",
        "Row 3: “Ka” is already a planet",
        "Row 3: under points, “lots” is not",
        "Row 5: points must be from 1",
        "Row 5: held is 2, but",
        "Row 5: K-A1 is given twice; see row 2",
        "Row 6: the code K is already “Ka”",
        "Row 6: “11” is not a hex",
        "Row 6: the owner “squats” is not known",
        "Row 7: “Ka” already has the code K",
        "Row 7: “comet” is not a kind",
        "Row 7: the points cell is empty",
    ]
    assert [text[: len(start)] for text, start in zip(found, expected, strict=True)] == expected


def test_two_armies_of_one_faction_are_told_apart_by_name():
    rows = ["Da Boyz (Orks)", "ORKS", "da boyz (orks)"]
    text = HEADER + "".join(f"K,moon,K,A{n},,500,,{owner},\n" for n, owner in enumerate(rows))
    owners = read_map(text.encode(), "map.csv", {"Orks": "orks"}).owners
    assert list(owners.values()) == ["Da Boyz (orks)", "orks", "Da Boyz (orks)"]


def test_the_limits_are_5000_hexes_and_50_worlds():
    full = HEADER + "".join(f"W{w},moon,W{w},A{n},,500\n" for w in range(50) for n in range(100))
    assert len(read_map(full.encode(), "map.csv").board.hexes) == 5000
    assert "more than 5,000 hexes" in problems(full + "W0,moon,W0,B1,,500")[0]
    many = HEADER + "".join(f"W{w},moon,W{w},A1,,500\n" for w in range(51))
    assert problems(many) == ["Row 52: the map has more than 50 worlds."]


def centre(layout, q, r):
    shifted = 1 if layout.startswith("odd") else 0
    if layout.endswith("r"):
        return q + (0.5 if r % 2 == shifted else 0), r * math.sqrt(0.75)
    return q * math.sqrt(0.75), r + (0.5 if q % 2 == shifted else 0)


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
@pytest.mark.parametrize("end", [2, 3])
def test_hexjson_keeps_who_touches_whom(layout, end):
    hexes = {f"{q} {r}": {"q": q, "r": r} for q, r in product(range(-3, end), repeat=2)}
    centres = {key: centre(layout, **hex) for key, hex in hexes.items()}
    document = {"layout": layout, "hexes": {key: hex | {"n": key} for key, hex in hexes.items()}}
    board = read_map(json.dumps(document).encode(), "home-world.hexjson").board
    assert {frozenset((a.name, b.name)) for a in board.hexes.values() for b in a.neighbours} == {
        frozenset((a, b))
        for a, b in combinations(centres, 2)
        if math.dist(centres[a], centres[b]) < 1.01
    }
    assert [(world.code, world.name) for world in board.worlds.values()] == [("HW", "Home World")]


def test_in_hexjson_the_highest_row_is_row_a():
    text = '{"layout": "odd-r", "hexes": {"a": {"q": 0, "r": 1, "name": "N"}, "b": {"q":0,"r":0}}}'
    board = read_map(text.encode("utf-16"), "k.json").board
    assert {key: hex.name for key, hex in board.hexes.items()} == {"K-A2": "N", "K-B1": ""}


@pytest.mark.parametrize(
    ("hexes", "cause"),
    [
        ('{"a": {"q": 1, "r": 1}, "b": {"q": 1, "r": 1}}', "Hexes “a” and “b” share a position"),
        ('{"a": {"q": 1, "r": 1}, "a": {"q": 2, "r": 1}}', "“a” is given twice"),
        ('{"a": {"q": 1}}', "Hex “a”: “r” is missing"),
        ('{"a": {"q": 1.125, "r": 1}}', "not a whole number"),
        ('{"a": {"q": 0, "r": 0}, "b": {"q": 0, "r": 99999}}', "apart"),
        ("[]", "not HexJSON"),
        ("{", "not valid JSON"),
    ],
)
def test_bad_hexjson_is_refused_with_the_cause(hexes, cause):
    assert cause in problems(f'{{"layout": "odd-r", "hexes": {hexes}}}')[0]
