"""Spreadsheets as people save them (CSV of any kind, or .xlsx), and CSV that is safe to open."""

from __future__ import annotations

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, islice

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
HEADER_WITHIN = 50  # rows from the top
_LAST_XLSX_ROW = 1_048_576
_XLSX_COLUMNS = 100
_UNCLOSED = ["\0"]

Lines = Iterator[tuple[int, list[str]]]


class BadFile(Exception):
    """A file that cannot be used, with everything that is wrong with it."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


@dataclass(frozen=True)
class Row:
    place: str  # as a message names it: "Row 12"
    cells: Mapping[str, str]
    problem: str = ""  # set when the cells cannot be trusted to be under the right headers

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class Sheet:
    columns: list[str]  # those found
    rows: list[Row]
    notes: list[str] = field(default_factory=list)  # what was guessed or left out, for a preview


@dataclass
class _Table:
    title: str
    header_row: int
    header: list[str]
    names: dict[int, str]  # by position
    lines: Lines  # those under the header


def read_sheet(
    data: bytes,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    max_rows: int,
    rows_are: str = "rows",
) -> Sheet:
    """The rows under the header. `columns` gives each column's name and its other spellings."""
    check_size(data)
    notes: list[str] = []
    spellings = {fold(text): name for name, more in columns.items() for text in (name, *more)}
    is_xlsx = data.startswith(b"PK\x03\x04")
    readings = _xlsx_sheets(data) if is_xlsx else _csv_readings(decode(data, notes))
    tables = [_find_table(title, lines, spellings) for title, lines in readings]
    table = max(tables, key=lambda table: len(set(table.names.values())), default=None)
    if table is None or not table.names:
        raise BadFile(
            f"No header was found in the first {HEADER_WITHIN} rows. "
            f"One row must name the columns: {', '.join(required)}."
        )
    names, header = table.names, table.header
    _check_header(table, required)
    if is_xlsx and sum(set(required) <= set(other.names.values()) for other in tables) > 1:
        notes.append(f"Several sheets have these columns. Only “{table.title}” was read.")
    if ignored := [text for at, text in enumerate(header) if text and at not in names]:
        notes.append(f"These columns were left out: {', '.join(map(quoted, ignored))}.")

    rows: list[Row] = []
    for number, cells in table.lines:
        if _is_comment(cells) or _names_in(cells, spellings) == names:
            continue
        if len(rows) == max_rows:
            raise BadFile(f"Row {number}: the file has more than {max_rows:,} {rows_are}.")
        named = {name: cells[at] for at, name in names.items() if at < len(cells)}
        problem = "" if is_xlsx else _misalignment(cells, header)
        if any(named.values()) or problem:
            rows.append(Row(f"Row {number}", named, problem))
    return Sheet(list(names.values()), rows, notes)


def check_size(data: bytes, limit: int = MAX_BYTES) -> None:
    if len(data) > limit:
        raise BadFile(f"The file is larger than {limit // MEGABYTE} MB.")
    if not data.strip():
        raise BadFile("The file is empty.")


def open_zip(data: bytes, limit: int = MAX_BYTES) -> zipfile.ZipFile:
    """zipfile never unpacks more than an entry declares, so the declared sizes are a true bound."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise BadFile("The file is damaged or cut short: it cannot be unzipped.") from error
    if sum(entry.file_size for entry in archive.infolist()) > limit:
        raise BadFile(f"The file is larger than {limit // MEGABYTE} MB once unzipped.")
    return archive


def decode(data: bytes, notes: list[str] | None = None) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("This is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise BadFile("The file's text is damaged. Save it again as UTF-8.") from error
        text = data.decode("cp1252", "replace")
        if notes is not None:
            notes.append(
                "The file is not UTF-8, so it was read as Western European (Windows-1252). "
                "If a name looks wrong, save the file as UTF-8."
            )
    text = text.rstrip("\0\x1a").replace("\ufeff", "")
    if "\0" in text:
        raise BadFile("This is not a text file or an .xlsx spreadsheet.")
    return text


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = data[:200]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return "utf-8"


def _csv_readings(text: str) -> list[tuple[str, Lines]]:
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
    yield number + 1, _UNCLOSED


def _xlsx_sheets(data: bytes) -> list[tuple[str, Lines]]:
    import openpyxl  # slow to import, and seldom needed

    if not any(name.startswith("xl/") for name in open_zip(data).namelist()):
        raise BadFile("This is not an .xlsx spreadsheet. Save it as .xlsx or CSV.")
    sheets: list[tuple[str, Lines]] = []
    rows_left = 2 * _LAST_XLSX_ROW  # a tiny file can claim millions of empty rows
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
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


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def _names_in(cells: list[str], spellings: Mapping[str, str]) -> dict[int, str]:
    """Which column each cell would name. A remark in brackets, as in `Cost (pts)`, is ignored."""
    keys = (fold(re.split(r"[(\[]", cell)[0]) for cell in cells)
    return {at: spellings[key] for at, key in enumerate(keys) if key in spellings}


def _find_table(title: str, lines: Lines, spellings: Mapping[str, str]) -> _Table:
    top = list(islice(lines, HEADER_WITHIN))
    if not top:
        return _Table(title, 0, [], {}, lines)
    found = [_names_in(cells, spellings) for _, cells in top]
    at = max(range(len(top)), key=lambda at: len(set(found[at].values())))
    return _Table(title, *top[at], found[at], chain(top[at + 1 :], lines))


def _check_header(table: _Table, required: Collection[str]) -> None:
    names = list(table.names.values())
    problems = [f"has no “{name}” column" for name in required if name not in names]
    problems += [f"has two “{name}” columns" for name in sorted({*names}) if names.count(name) > 1]
    if problems:
        raise BadFile(*(f"Row {table.header_row}: the header {text}." for text in problems))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any(cells[1:])


def _misalignment(cells: list[str], header: list[str]) -> str:
    if cells is _UNCLOSED:
        return "a quotation mark is opened and never closed."
    if len(cells) <= len(header):
        return ""
    split_number = re.search(r"\t\d{1,2}\t\d{3}\b", "\t" + "\t".join(cells))
    if split_number or any(cells[len(header) :]):
        return (
            f"it has {len(cells)} cells but the header has {len(header)}. "
            'Put quotation marks round a value that holds a comma, like "1,500".'
        )
    return ""


def tidy(text: str) -> str:
    """One line, with single spaces and no invisible characters."""
    text = re.sub(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff\ufffe\uffff]", "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(text: str) -> str:
    """What is compared when matching names: `Space Marines` and `space-marines` fold alike."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def whole_number(text: str) -> int:
    """`1500`, `1,500`, `1.500`, `1 500`, `1500.00` and `1500 pts` are all 1500."""
    bare = unicodedata.normalize("NFKC", text).replace("−", "-").strip().lower()
    bare = re.sub(r"\s*(points?|pts?|p)\.?$", "", bare) if len(bare) <= 30 else ""
    if match := re.fullmatch(r"([+-]?[1-9]\d{0,2}([,.'’ ])\d{3}(\2\d{3})*)((?!\2)[.,]0+)?", bare):
        return int(match[1].replace(match[2], ""))
    if re.fullmatch(r"[+-]?\d+([.,]\d*)?(e\+?\d\d?)?", bare):
        number = Decimal(bare.replace(",", "."))
        if number == int(number):
            return int(number)
    raise ValueError(f"{quoted(text)} is not a whole number")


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
