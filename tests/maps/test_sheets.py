import csv
import io
import zipfile

import pytest

from campaign.web.files.cells import write_csv
from campaign.web.files.raw import BadFile
from campaign.web.files.sheets import read_sheet
from campaign.web.files.text import whole_number

COLUMNS = {"unit": ("name",), "points": ("cost",)}


def read(data):
    return read_sheet(data, COLUMNS, ("unit", "points"), max_rows=3)


@pytest.mark.parametrize(
    "text",
    [
        "1500",
        "1,500",
        "1.500",
        "1 500",
        "1\u202f500",
        "1'500",
        "1500 pts",
        "1,500 Points",
        "1500pt",
        "1500.0",
        "1500,00",
        "1,500.00",
        "1.500,00",
        "1.5E+03",
        "+1500",
        "１５００",
    ],
)
def test_a_number_is_read_however_it_is_written(text):
    assert whole_number(text) == 1500


@pytest.mark.parametrize("text", ["", "1.5", "1,50", "0.500", "15,00,0", "1500.5", "nan", "9" * 99])
def test_what_is_not_a_whole_number_is_never_rounded(text):
    with pytest.raises(ValueError, match="not a whole number"):
        whole_number(text)


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    sheet = read(b"My list\n\nCost (pts);NAME;Notes\n\n90;Boyz;green\n")
    assert [(row.place, row["unit"], row["points"]) for row in sheet.rows] == [
        ("Row 5", "Boyz", "90")
    ]
    assert sheet.notes == ["These columns were left out: “Notes”."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("comments", [0, 30_000])
def test_a_name_is_read_in_any_usual_encoding_however_late_it_comes(encoding, comments):
    text = "unit,points\n" + "# a comment\n" * comments + "Shas’O Café,90\n"
    sheet = read(text.encode(encoding))
    assert sheet.rows[0]["unit"] == "Shas’O Café"
    assert any("Windows-1252" in note for note in sheet.notes) == (encoding == "cp1252")


def test_a_comma_in_an_unquoted_number_is_not_misread():
    (row,) = read(b"unit,points,notes\nStompa,1,200,\n").rows
    assert "quotation marks" in row.problem


def test_an_unclosed_quotation_mark_does_not_hide_the_rows_after_it():
    rows = read(b'points,unit\n90,Boyz\n80,"Nobz\n30,Grots\n').rows
    assert (rows[1].place, "never closed" in rows[1].problem) == ("Row 3", True)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@everyone", "'=1", "'Ard Boyz"])
def test_written_text_cannot_run_as_a_formula_and_reads_back_the_same(text):
    written = write_csv([["unit", "points"], [text, 5]])
    assert list(csv.reader(io.StringIO(written)))[1][0][0] == "'"
    assert read(written.encode()).rows[0]["unit"] == text


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "is empty"),
        (lambda: b"x" * (5 * 2**20 + 1), "larger than 5 MB"),
        (lambda: zipped("xl/a.xml", b"x" * (5 * 2**20 + 1)), "5 MB once unzipped"),
        (lambda: zipped("xl/a.xml", b"x"), "damaged"),
        (lambda: zipped("xl/a.xml", b"x")[:-30], "cut short"),
        (lambda: zipped("content.xml", b"x"), "Save it as .xlsx or CSV"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (lambda: b"a,b\n1,2\n", "No header"),
        (lambda: b"unit\nBoyz\n", "no “points” column"),
        (lambda: b"unit,points,cost\n", "two “points” columns"),
        (lambda: b"unit,points\n" + b"Boyz,1\n" * 4, "Row 5: the file has more than 3 rows"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(BadFile, match=cause):
        read(make())


@pytest.mark.parametrize("padding", [b"\x1a", b"\0" * 100])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
def test_an_old_programs_padding_is_left_out(encoding, padding):
    padding *= 2 if "16" in encoding and len(padding) == 1 else 1
    sheet = read(
        "unit,points\nGarçon,1\n".encode(encoding) + padding.replace(b"\x1a\x1a", b"\x1a\0")
    )
    assert [(row["unit"], row["points"]) for row in sheet.rows] == [("Garçon", "1")]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp437"])
def test_another_old_encoding_opens_with_a_warning_about_its_names(encoding):
    sheet = read("unit,points\nGarçon Müller,1\n".encode(encoding))
    assert [row["points"] for row in sheet.rows] == ["1"]
    assert "If a name looks wrong" in sheet.notes[0]
