"""An army list kept in a spreadsheet: a row for each unit."""

import re
from contextlib import suppress

from campaign.files.raw import BadFile
from campaign.files.sheets import Row, read_sheet
from campaign.files.text import fold, whole_number

from .army_list import MAX_UNITS, ArmyList, Listed, role_of, species_of

COLUMNS = {
    "name": ("unit name", "squad name"),
    "unit": ("units", "squad", "datasheet"),
    "role": ("slot", "category", "battlefield role", "choice"),
    "type": ("unit type",),
    "models": ("model count", "size", "unit size", "count", "number", "qty", "quantity"),
    "no": ("no of models", "number of models", "num", "amount", "figures", "minis"),
    "points": ("pts", "cost", "point", "points cost", "total points", "total cost"),
}
_COUNTED_NAME = re.compile(r"(?i)(\d{1,4}) ?[x×] (.+)|(.+) [x×] ?(\d{1,4})")
_TOTAL = re.compile(r"(grand|army)?(totals?|sum)(points|pts|cost)?")


def read_spreadsheet(data: bytes) -> ArmyList:
    sheet = read_sheet(data, COLUMNS, ["points"], 2 * MAX_UNITS)
    if not {"name", "unit"} & {*sheet.columns}:
        raise BadFile("The header has no “name” or “unit” column.")
    found, problems = ArmyList(notes=sheet.notes), []
    heading, stated, sized = "", None, False
    column = "models" if "models" in sheet.columns or _numbers_the_rows(sheet.rows) else "no"
    for row in sheet.rows:
        name, category = row["name"] or row["unit"], row["role"] or row["type"]
        label, models = name or category, row[column]
        if row.problem:
            problems.append(f"{row.place}: {row.problem}")
        elif fold(label) == "subtotal":
            continue
        elif _TOTAL.fullmatch(fold(label)) or (not label and row is sheet.rows[-1]):
            with suppress(ValueError):
                stated = whole_number(row["points"])
            if not label:
                found.notes.append(f"{row.place} has no name, so it was read as the total.")
        elif not (row["points"] or models or (name and category)):
            heading = label
            if not role_of(label):
                found.notes.append(f"{row.place} has no points, so it was read as a heading.")
        else:
            if not models and (counted := _COUNTED_NAME.fullmatch(name)):
                name, models = counted[2] or counted[3], counted[1] or counted[4]
            sized = sized or bool(models)
            species = species_of(row["role"], row["type"], heading)
            try:
                unit = Listed(name, category or heading, *_numbers(models, row["points"]), species)
            except ValueError as error:
                problems.append(f"{row.place}: {error}.")
            else:
                problems += [f"{row.place}: {problem}" for problem in unit.problems()]
                found.units.append(unit)
    if problems:
        raise BadFile(*problems)
    if not sized and "models" not in sheet.columns:
        found.notes.append("There is no “models” column, so each unit has one model.")
    return found.finish(stated)


def _numbers_the_rows(rows: list[Row]) -> bool:
    """A column headed “No.” holds either the models or 1, 2, 3."""
    given = [row["no"].rstrip(".") for row in rows if row["no"]]
    return len(given) > 1 and given == [str(n + 1) for n in range(len(given))]


def _numbers(models: str, points: str) -> tuple[int, int]:
    if not points:
        raise ValueError("the unit has no points. Write 0 if it is free")
    models = re.sub(r"(?i)^[x×]\s*|\s*([x×]|models?)$", "", models)
    return _number(models or "1", "models"), _number(points, "points")


def _number(text: str, column: str) -> int:
    try:
        return whole_number(text)
    except ValueError as error:
        raise ValueError(f"under {column}, {error}") from error
