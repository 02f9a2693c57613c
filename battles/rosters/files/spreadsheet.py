"""An army list kept in a spreadsheet: a row for each unit."""

import re
from contextlib import suppress
from itertools import accumulate

from campaign.web.files.raw import BadFile
from campaign.web.files.sheets import HEADER_WITHIN, Row, Sheet, read_sheet
from campaign.web.files.text import fold, whole_number

from .army_list import MAX_UNITS, ArmyList, Listed
from .categories import is_category, role_of, species_of
from .names import is_limit, is_total, split_count

COLUMNS = {
    "name": ("unit name", "squad name"),
    "unit": ("units", "squad", "datasheet"),
    "role": ("slot", "category", "battlefield role", "choice"),
    "type": ("unit type",),
    "models": ("model count", "size", "unit size", "count", "number", "qty", "quantity"),
    "no": ("no of models", "number of models", "num", "amount", "figures", "minis"),
    "points": ("pts", "cost", "point", "points cost"),
    "each": ("points each", "pts each", "cost each", "points per model", "cost per model", "ppm"),
    "total": ("total points", "total pts", "total cost", "points total"),
}
_HEADERS = {fold(text) for name, more in COLUMNS.items() for text in (name, *more)}


def is_table(text: str) -> bool:
    """Whether pasted text is a table: it has a header, or nearly every line is cut into cells."""
    top = [line for line in text[:100_000].splitlines() if line.strip(" ,;\t")][:HEADER_WITHIN]
    bare = [re.sub(r"[(\[][^)\]]*[)\]]", "", line[:1000]).strip() for line in top]
    if any(len(_HEADERS & {*map(fold, re.split(r"[,;\t|]", line))}) > 1 for line in bare):
        return True
    return sum(bool(re.search(r"[,;\t|](\S|$)", line)) for line in bare) > 0.8 * len(bare)


def read_spreadsheet(data: bytes) -> ArmyList:
    sheet = _read_sheet(data)
    if not {"name", "unit"} & {*sheet.columns}:
        raise BadFile("The header has no “name” or “unit” column.")
    found = ArmyList(notes=sheet.notes)
    heading, stated, sized, not_units = "", None, False, []
    column = "models" if "models" in sheet.columns or _numbers_the_rows(sheet.rows) else "no"
    for row in sheet.rows:
        name, category = row["name"] or row["unit"], row["role"] or row["type"]
        label, models, price = name or category, row[column], row["total"] or row["points"]
        if row.problem:
            found.problems.append(f"{row.place}: {row.problem}")
        elif is_total(label) or (not label and row is sheet.rows[-1]):
            with suppress(ValueError):
                stated = whole_number(price)
            if not label:
                found.notes.append(f"{row.place} has no name, so it was read as the total.")
        elif not (name and category and models) and (
            is_limit(label) or _is_subtotal(label, price, found)
        ):
            not_units.append(f"“{label}”")
        elif not (price or row["each"] or models or (name and category)):
            heading = label
            if not role_of(label):
                found.notes.append(f"{row.place} has no points, so it was read as a heading.")
        else:
            try:
                name, count = (name, _models(models)) if models else split_count(name)
                sized, count = sized or count is not None, 1 if count is None else count
                points = _points(row, count, found)
            except ValueError as error:
                found.problems.append(f"{row.place}: {error}.")
            else:
                species = species_of(row["role"], row["type"], heading)
                found.add(Listed(name, category or heading, count, points, species), row.place)
    if not_units:
        found.notes.append(f"These rows were read as sums, not as units: {', '.join(not_units)}.")
    if not sized and "models" not in sheet.columns:
        found.notes.append("There is no “models” column, so each unit has one model.")
    return found.finish(stated)


def _read_sheet(data: bytes) -> Sheet:
    """Reads the sheet, which needs only one of the three possible columns of points."""
    refusals = []
    for required in ("points", "total", "each"):
        try:
            return read_sheet(data, COLUMNS, [required], 2 * MAX_UNITS)
        except BadFile as refusal:
            refusals.append(refusal)
            if f"no “{required}” column" not in str(refusal):
                raise
    raise refusals[0]


def _numbers_the_rows(rows: list[Row]) -> bool:
    """Whether a column headed “No.” counts the rows 1, 2, 3 instead of giving the models."""
    given = [row["no"].rstrip(".") for row in rows if row["no"]]
    return len(given) > 1 and given == [str(n + 1) for n in range(len(given))]


def _is_subtotal(label: str, price: str, found: ArmyList) -> bool:
    """Whether a row is a subtotal, such as “HQ total” or “Total HQ”.

    “Total Carnage” is a unit, unless the rows above it add up to its price.
    """
    if re.search(r"(?i)\b(sub.?)?totals?\W*$|^sub.?total", label):
        return True
    if not (section := re.fullmatch(r"(?i)total\W+(?:for |of )?(.+)", label)):
        return False
    sums = accumulate(unit.points for unit in reversed(found.units))
    return is_category(section[1]) or section[1].lower() == "models" or price in map(str, sums)


def _models(text: str) -> int:
    return _number(re.sub(r"(?i)^[x×]\s*|\s*([x×]|models?)$", "", text), "models")


def _points(row: Row, models: int, above: ArmyList) -> int:
    """A unit's points. Beside a total column, which may be a running one, they may be per model."""
    given = {name: _number(row[name], name) for name in ("points", "each", "total") if row[name]}
    if not given:
        raise ValueError("the unit has no points. Write 0 if it is free")
    cost = given.get("points", given.get("each", 0) * models)
    if "total" not in given:
        if "total" in row.cells and "points" in given and models > 1:
            above.notes.append(f"{row.place} has no total, so its points are the whole unit's.")
        return cost
    total = given["total"]
    if total in (cost, cost * models) or len(given) == 1:
        return total
    if total - above.points in (cost, cost * models):
        return total - above.points
    points = max(total, cost)
    above.notes.append(
        f"{row.place}: the total is not the points times the models. "
        f"The unit was read as costing {points:,} points."
    )
    return points


def _number(text: str, column: str) -> int:
    try:
        return whole_number(text)
    except ValueError as error:
        raise ValueError(f"under {column}, {error}") from error
