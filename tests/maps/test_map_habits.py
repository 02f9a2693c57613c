"""What people and spreadsheets add to a map file."""

import io
import re
import zipfile

import pytest

from campaign.maps.files import read_map
from campaign.web.files.raw import BadFile
from tests.maps.test_map_files import CLEAN, ROWS, as_csv, as_xlsx, clean, problems

HEADER = "world,kind,code,hex,tile,points,name\n"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (HEADER + "West,planet,I,A1,plain,1,500\nWest,planet,I,A2,plain,500\n", "1,500"),
        (HEADER + "West,planet,I,A1,plain,1,500\nWest,planet,I,A2,plain,2,000\n", "1,500"),
        (HEADER + "West,planet,I,A1,plain,1,275\nWest,planet,I,A2,plain,500\n", "1,275"),
        (HEADER + "West,planet,I,A1,plain,1,500 pts\n", "1,500 pts"),
        (HEADER.replace("name", "notes") + "West,planet,I,A1,plain,1,500\n", "1,500"),
    ],
)
def test_a_number_split_by_its_comma_is_refused(text, number):
    assert problems(text)[0].startswith(f"Row 2: “{number}”")


def test_hexes_may_have_numbers_for_names():
    text = HEADER + "West,planet,I,A1,plain,50,100\nWest,planet,I,A2,plain,50,101\n"
    assert clean(text.encode()) == text
    assert "Row 2: “50,100” was read as two cells" in read_map(text.encode(), "map").notes[0]


def test_only_a_comma_can_split_a_number():
    text = HEADER + "West,planet,I,A1,plain,1,500\n"
    (hex,) = read_map(text.replace(",", ";").encode(), "map").board.hexes.values()
    assert (hex.points, hex.name) == (1, "500")


def test_a_one_point_hex_named_500_survives_its_own_csv():
    text = HEADER + "West,planet,I,A1,plain,1 pts,500\n"
    assert clean(text.encode()) == text


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    "total",
    [
        ["Total", "", "", "", "", "86500"],
        ["", "", "", "", "Grand total:", "86500"],
        ["", "", "", "TOTAL", "", "86500"],
        ["Total", "", "", "173", "", "86500"],
        ["Annaria subtotal", "", "", "", "", "86500"],
        ["", "", "", "", "", "86500"],
    ],
)
def test_a_totals_row_is_left_out_and_the_preview_says_so(save, total):
    data = save([*ROWS, total])
    assert clean(data) == CLEAN
    assert any("total" in note for note in read_map(data, "map").notes)


def test_a_world_called_total_is_no_totals_row():
    text = HEADER + "Total,planet,I,A1,plain,500,\n"
    assert clean(text.encode()) == text
    assert "Row 3: the hex is missing" in problems(text + "Total,planet,I,,hive,500,\n")[0]


def test_a_row_of_points_alone_is_a_total_only_at_the_foot():
    text = HEADER + "West,planet,I,A1,plain,500,\n,,,,,750,\n,,,A3,,500,\n"
    assert "Row 3: the hex is missing" in problems(text)[0]


def test_a_mistyped_hex_at_the_foot_is_no_total():
    text = HEADER + "West,planet,I,A1,plain,500,\n,,,12,,500,\n"
    assert "Row 3: “12” is not a hex" in problems(text)[0]


def rezipped(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name).decode()))
    return out.getvalue()


def test_a_strict_open_xml_spreadsheet_is_read():
    def strict(name, xml):
        for part in "spreadsheetml", "officeDocument", "drawingml":
            xml = xml.replace(
                f"schemas.openxmlformats.org/{part}/2006/", f"purl.oclc.org/ooxml/{part}/"
            )
        xml = re.sub(r"<workbookPr\b", '<workbookPr dateCompatibility="0"', xml)
        return name, xml.replace("<workbook ", '<workbook conformance="strict" ')

    data = rezipped(as_xlsx(ROWS), strict)
    assert b"purl.oclc.org/ooxml/spreadsheetml/main" in data
    assert clean(data) == CLEAN


def test_a_binary_workbook_is_not_called_damaged():
    data = rezipped(as_xlsx(ROWS), lambda name, xml: (name.replace(".xml", ".bin"), xml))
    with pytest.raises(BadFile, match=r"not an \.xlsx spreadsheet"):
        read_map(data, "map.xlsb")
