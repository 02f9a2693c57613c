"""An army list as text, from any app or typed by hand. It is read by its shape alone.

A line with a price is a unit, unless it is a heading, a total, the title or part of a unit.
"""

import re
from contextlib import suppress
from itertools import accumulate, takewhile

from campaign.web.files.raw import BadFile
from campaign.web.files.text import quoted, whole_number

from .army_list import MAX_UNITS, ArmyList, Listed
from .categories import holds_no_units, is_category, role_of, species_of
from .names import is_limit, is_total
from .text_lines import Line, Price, read_lines
from .text_models import Entry, count_models

_SMALLEST_GAME = 500  # points
_OUT_OF = re.compile(r"(?i)(?<![\d,.])(\d[\d,.]{0,6}) ?(?:pts)? ?/ ?\d[\d,.]{2,6} ?p\w+")
_UPGRADE = re.compile(
    r"(?i)(enhancement|upgrade|relic|wargear|optimisation|verbesserung|mejora)\w* ?:"
)


def read_text(text: str) -> ArmyList:
    lines = read_lines(text)
    found, stated = _read(lines, bullets_are_units=False)
    if stated != found.points:
        # A price on a bulleted line is mostly part of its unit's. The total shows when it is not.
        with suppress(BadFile):
            other, total = _read(lines, bullets_are_units=True)
            if total == other.points:
                found, stated = other, total
    if not found.units:
        raise BadFile(
            "No unit was found. Give each unit a line with its points, like “10x Boyz (90 pts)”."
        )
    if stated is None and all(line.points != found.points for line in lines):
        found.notes.append("The list gives no total, so check that no unit is missing.")
    return found.finish(stated)


def _read(lines: list[Line], bullets_are_units: bool) -> tuple[ArmyList, int | None]:
    """The list, and the total that it gives for itself."""
    found = ArmyList()
    totals = {line.number: total for line in lines if (total := _total_in(line)) is not None}
    body = [line for line in lines if line.number not in totals and not _is_limit(line)]
    entries = _entries(body, bullets_are_units)
    if len(entries) > 2 * MAX_UNITS:  # some may yet prove to be subtotals
        raise BadFile(f"The list has more than {MAX_UNITS} units.")
    entries = _without_subtotals(entries)
    title = _take_title(entries, lines, found.notes)
    units = []
    for entry in entries:
        if not _is_extra(entry, entries):
            units.append(entry)
        elif entry.points:
            found.add_other(entry.line.name, entry.points)
    for entry in units:
        entry.category = _own_category(entry)
    for entry, (models, is_guess) in zip(units, count_models(units), strict=True):
        name, category = entry.line.name, entry.category
        unit = Listed(name, category, models, entry.points, species_of(category), is_guess)
        found.add(unit, f"Line {entry.line.number}")
    stated = [*totals.values(), *([title] if title else [])]
    return found, found.points if found.points in stated else max(stated, default=None)


def _total_in(line: Line) -> int | None:
    label, _, value = line.text.partition(":")
    if is_total(line.name) and line.points is not None:
        return line.points
    number = _OUT_OF.search(line.text) or (is_total(label) and re.search(r"(\d[\d,.]*)", value))
    try:
        return whole_number(number[1]) if number else None
    except ValueError:
        return None


def _is_limit(line: Line) -> bool:
    return is_limit(line.name) or is_limit(line.text.partition(":")[0])


def _entries(lines: list[Line], bullets_are_units: bool) -> list[Entry]:
    entries: list[Entry] = []
    category, unit, opens_section = "", None, True
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if _is_heading(line, following, in_unit=unit is not None):
            category, unit = re.sub(r" \d+\b| [A-Z]$", "", line.name), None
            opens_section = True
        elif line.price and not (unit and _is_part_of(unit, line, bullets_are_units)):
            if not (line.bullet == "+" and ":" in line.text):  # a tournament's header block
                entries.append(unit := Entry(line, category, opens_section))
                opens_section = False
        elif unit and (line.bullet or line.count or line.price or not line.after_gap):
            unit.details.append(line)
        else:
            unit = None
    return entries


def _is_heading(line: Line, following: Line | None, in_unit: bool) -> bool:
    if line.is_marked_heading:
        return True
    if line.price or line.bullet or line.count or line.equipment or len(line.name.split()) > 5:
        return False
    stands_apart = line.after_gap or not in_unit
    is_known = is_category(line.name) and line.name not in ("Warlord", "General")
    if stands_apart and is_known:
        return True
    above_a_unit = following is not None and following.price is not None
    looks_like_one = is_known or line.name.isupper() or line.text.endswith(":")
    return above_a_unit and (stands_apart or looks_like_one)


def _is_part_of(unit: Entry, line: Line, bullets_are_units: bool) -> bool:
    if line.is_surcharge or _UPGRADE.match(line.text):
        return True
    if line.slot or line.after_gap:
        return False
    if line.price is Price.BRACKETED and unit.line.price is Price.WORDED and not line.points:
        return True
    is_inside = line.indent > unit.line.indent + 1 or line.bullet not in ("", unit.line.bullet)
    return is_inside and not bullets_are_units


def _without_subtotals(entries: list[Entry]) -> list[Entry]:
    """Drops lines such as “Troops (300 pts)” that are the sum of the units below them."""
    kept = []
    for at, entry in enumerate(entries):
        name, below = entry.line.name, entries[at + 1 :]
        sums = list(accumulate(each.points for each in below))
        if re.search(r"(?i)\b(sub-?)?total$", name):
            continue
        if entry.details or entry.points not in sums or not (is_category(name) or " + " in name):
            kept.append(entry)
        elif is_category(name):
            for each in below[: sums.index(entry.points) + 1]:
                each.category = name
    return kept


def _take_title(entries: list[Entry], lines: list[Line], notes: list[str]) -> int | None:
    """Takes out the title and the game's size, which look like units. Gives the title's points."""
    head = list(takewhile(_may_be_title, entries[:-1]))[:3]
    sizes = [
        entry
        for entry in head
        if entry.points >= _SMALLEST_GAME and entry.points % 250 == 0 and entry.line is not lines[0]
    ]
    for size in sizes:
        entries.remove(size)
    title = head[0] if head and head[0] not in sizes else None
    if title and _is_about_the_sum(title, entries[1:]):
        entries.remove(title)
    else:
        title = None
    for entry in (*sizes, *([title] if title else [])):
        if not entries[0].category and not (title and sizes):  # only its points marked it out
            notes.append(
                f"Line {entry.line.number}, {quoted(entry.line.name)}, was read as the list's "
                "title or size, and not as a unit."
            )
    return title.points if title else None


def _may_be_title(entry: Entry) -> bool:
    line = entry.line
    is_equipped = line.equipment[:1].isalnum() or any(
        each.bullet or each.count for each in entry.details[:1]
    )
    return not (is_category(entry.category) or line.slot or line.bullet or is_equipped) and not (
        line.count and re.match(r"\d+ ?[x×]", line.text)
    )


def _is_about_the_sum(title: Entry, rest: list[Entry]) -> bool:
    total, first = sum(entry.points for entry in rest), rest[0]
    is_listed_alike = first.line.bullet == title.line.bullet and not first.category
    is_large = title.points >= _SMALLEST_GAME
    if title.points == total:
        return is_large or not is_listed_alike or (first.line.after_gap and len(rest) > 1)
    is_dearest = title.points > max(entry.points for entry in rest)
    return is_dearest and title.points >= 0.75 * total and (is_large or not is_listed_alike)


def _is_extra(entry: Entry, entries: list[Entry]) -> bool:
    """Whether a priced line is not a unit: terrain, or a lore priced unlike the units below it."""
    if holds_no_units(entry.category) or entry.line.is_surcharge:
        return True
    worded = list(takewhile(lambda each: each.line.price is Price.WORDED, entries))
    return (
        len(worded) < len(entries)
        and entry in worded
        and bool(re.search(r" - |:", entry.line.name))
    )


def _own_category(entry: Entry) -> str:
    """The category in a unit's own lines, for use under a heading such as “Attached units”."""
    if entry.line.slot and (role_of(entry.line.slot) or not role_of(entry.category)):
        return "Character" if entry.line.slot == "Char" else entry.line.slot
    if role_of(entry.category):
        return entry.category
    for line in entry.details:
        if (said := re.search(r":.*\((.+)\)$", line.text)) and role_of(said[1]):
            return said[1]
    words = [*entry.line.equipment.split(", "), *(line.text for line in entry.details)]
    if leads := next((word for word in words if word in ("Warlord", "General")), None):
        return leads
    if entry.line.price is Price.BRACKETED and entry.category.endswith("Regiment"):
        return "Regimental Leader" if entry.opens_section else "Regiment"
    return entry.category
