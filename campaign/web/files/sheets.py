"""A spreadsheet as people save it: finding its header, and naming the cells under it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from .cells import UNCLOSED, Lines, csv_readings, xlsx_sheets
from .raw import BadFile, check_size, decode, is_zip
from .text import fold, quoted

HEADER_WITHIN = 50  # rows from the top
SPLIT_NUMBER = re.compile(r"(?i)[1-9]\d?,\d{3}(\.0+)? ?(p|pts?|points?)?\.?")


@dataclass(frozen=True)
class Row:
    place: str  # as a message names it: "Row 12"
    cells: Mapping[str, str]
    problem: str = ""  # set when the cells cannot be trusted to be under the right headers
    # By column, a number such as "1,500" that the cell and the next would make but for the comma.
    maybe_split: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class Sheet:
    columns: list[str]  # those found
    rows: list[Row]
    notes: list[str] = field(default_factory=list)  # what was guessed or left out, for a preview


@dataclass
class _Table:
    title: str  # a sheet's name, or the delimiter of a CSV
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
    is_xlsx = is_zip(data)
    readings = xlsx_sheets(data) if is_xlsx else csv_readings(decode(data, notes))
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
            split = _maybe_split(cells, names) if table.title == "," else {}
            rows.append(Row(f"Row {number}", named, problem, split))
    return Sheet(list(names.values()), rows, notes)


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
    return cells[0].startswith(("#", "```")) and not any(cells[1:])


def _maybe_split(cells: list[str], names: Mapping[int, str]) -> dict[str, str]:
    pairs = {name: ",".join(cells[at : at + 2]) for at, name in names.items()}
    return {name: pair for name, pair in pairs.items() if SPLIT_NUMBER.fullmatch(pair)}


def _misalignment(cells: list[str], header: list[str]) -> str:
    if cells is UNCLOSED:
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
