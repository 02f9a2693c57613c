"""Lines of cells: out of CSV of any kind or .xlsx, and into CSV that is safe to open."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from .raw import BadFile, open_zip
from .text import tidy

_LAST_XLSX_ROW = 1_048_576
_XLSX_COLUMNS = 100
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
UNCLOSED = ["\0"]  # stands for the line on which a quotation mark is opened and never closed

Lines = Iterator[tuple[int, list[str]]]


def csv_readings(text: str) -> list[tuple[str, Lines]]:
    """The text split by each delimiter: the right one is that which finds the header."""
    return [(delimiter, _csv_lines(text, delimiter)) for delimiter in ",;\t|"]


def _csv_lines(text: str, delimiter: str) -> Lines:
    # An unclosed quotation mark swallows every row after it, and so also this last, added one.
    source = io.StringIO(f"{text}\n\0", newline="")
    number = 0
    with suppress(csv.Error):
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            number += 1
            if any(cells):
                yield number, [_unguard(tidy(cell)) for cell in cells]
    yield number + 1, UNCLOSED


def xlsx_sheets(data: bytes) -> list[tuple[str, Lines]]:
    import openpyxl  # slow to import, and seldom needed

    archive = open_zip(data)
    if not any(re.fullmatch(r"xl/[^/]+\.xml", name) for name in archive.namelist()):
        raise BadFile("This is not an .xlsx spreadsheet. Save it as .xlsx or CSV.")
    sheets: list[tuple[str, Lines]] = []
    rows_left = 2 * _LAST_XLSX_ROW  # a tiny file can claim millions of empty rows
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(_transitional(archive), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()
                lines = []
                values = sheet.iter_rows(max_col=_XLSX_COLUMNS, values_only=True)
                for number, row in enumerate(values, 1):
                    if (rows_left := rows_left - 1) < 0:
                        raise ValueError("too many rows")
                    if row.count(None) < len(row):
                        lines.append((number, [_cell_text(value) for value in row]))
                sheets.append((sheet.title, iter(lines)))
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise BadFile("The spreadsheet is damaged. Save it again as .xlsx or CSV.") from error
    return sheets


def _transitional(archive: zipfile.ZipFile) -> io.BytesIO:
    """Excel's "Strict Open XML" has the same cells, under namespaces that openpyxl lacks."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for entry in archive.infolist():
            part = archive.read(entry)
            copy.writestr(
                entry.filename, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", part)
            )
    return out


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can run as a formula. `read_sheet` takes the guard off again."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([_guard(cell) if isinstance(cell, str) else cell for cell in r] for r in rows)
    return out.getvalue()


def _guard(cell: str) -> str:
    return f"'{cell}" if re.match(r"'*\s*[=+\-@]|[\t\r]", cell) else cell


def _unguard(cell: str) -> str:
    if match := re.fullmatch(r'="([^"]*)"', cell):  # how Excel is told to keep a cell as text
        return match[1]
    return cell[1:] if re.match(r"'+[=+\-@]", cell) else cell
