"""How many models a unit in a text list has, from the lines under its name.

Models and weapons are written alike, as “4x Something”. What tells a model is that it has
equipment of its own. Where the layout that showed this is lost, the count is a guess.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from campaign.engine.state.factions import Role

from .categories import role_of, species_of
from .names import is_named_after
from .text_lines import Line, Price

_INNER_BULLETS = {"◦", "○", "▫", "□", "o"}
_SQUAD_LEADER = re.compile(
    r"(?i)\b(sergeant|sergent|sargento|champion|leader|superior|nob|exarch|justicar|alpha|prime"
    r"|princeps|watchmaster|sybarite|shas.(ui|vre))( w/.*| with .*)?$"
)
_REFERENCE = re.compile(r"(?i)categories|rules|profiles|selections|abilities|weapons?|unit")


@dataclass
class Entry:
    """A line with a price, and the lines under it."""

    line: Line
    category: str
    opens_section: bool  # it is the first under its heading
    details: list[Line] = field(default_factory=list)

    @property
    def points(self) -> int:
        return self.line.points or 0

    @property
    def is_hq(self) -> bool:
        return role_of(self.category) in (Role.PRIMARY_HQ, Role.SECONDARY_HQ)


@dataclass
class _Part:
    line: Line
    is_equipped: bool
    runs_on: bool = False  # lines with no bullet carry on its list


def count_models(entries: list[Entry]) -> list[tuple[int, bool]]:
    """For each entry, its models and whether that is a guess."""
    parts = [_parts(entry) for entry in entries]
    nested = [_equipped_models(each, entry) for each, entry in zip(parts, entries, strict=True)]
    if not any(nested) and any(part.runs_on for each in parts for part in each):
        nested = [_alternating_models(each) for each in parts]
    shows_squads = any(nested) or any((entry.line.count or 0) > 1 for entry in entries)
    counts = []
    for entry, models in zip(entries, nested, strict=True):
        # Lists with bare prices count whole units, if they count anything.
        is_bare = entry.line.price is Price.BRACKETED and "model" not in entry.line.text
        if entry.line.count is not None:
            counts.append((entry.line.count, is_bare and not entry.is_hq))
        elif models:
            counts.append((models, False))
        else:
            is_alone = entry.is_hq or species_of(entry.category) is not None
            guess = _guess(entry, by_numbers=not (any(nested) or is_alone))
            is_plain = is_alone or (shows_squads and not is_bare)
            counts.append((guess, guess > 1 or not is_plain))
    return counts


def _depth(line: Line) -> tuple[int, int]:
    return line.bullet.count(".") + (line.bullet in _INNER_BULLETS), line.indent


def _parts(entry: Entry) -> list[_Part]:
    """The outermost lines under the unit."""
    parts: list[_Part] = []
    for line in entry.details:
        if _REFERENCE.fullmatch(line.name):
            continue
        last = parts[-1] if parts else None
        if line.count and re.match(r"with\b", line.name):  # 9 with Axe, Pistol
            if last:
                last.is_equipped = True
        elif last and last.line.bullet and not line.bullet:
            last.runs_on = last.runs_on or line.count is not None
        elif last and _is_inside(line, last.line):
            last.is_equipped = True
        else:
            parts.append(_Part(line, is_equipped=bool(line.equipment)))
    return parts


def _is_inside(line: Line, outer: Line) -> bool:
    (level, indent), (outer_level, outer_indent) = _depth(line), _depth(outer)
    other_bullet = line.bullet != outer.bullet and "." not in line.bullet
    return level > outer_level or indent > outer_indent + 1 or (other_bullet and bool(outer.count))


def _equipped_models(parts: list[_Part], entry: Entry) -> int:
    """Counts the models among parts that list their own equipment. 0 if no part does."""
    counted = [part for part in parts if part.line.count]
    # “Champion: Sword” is a model among lines like it, and “Enhancement: Medal” is not.
    like_them = any(part.line.equipment for part in counted)
    single = [
        part
        for part in parts
        if not part.line.count
        and not part.line.is_surcharge
        and (part.is_equipped or _SQUAD_LEADER.search(part.line.name))
        and (like_them or part.line.bullet == "." or not part.line.equipment)
        and not re.match(r"(?i)enhancement|attached", part.line.name)
    ]
    if not any(part.is_equipped for part in counted + single):
        return 0
    if not counted and (len(single) == 1 or entry.is_hq or entry.line.equipment):
        return 0  # more likely a banner or a relic, with its options
    return sum(part.line.count or 0 for part in counted) + len(single)


def _alternating_models(parts: list[_Part]) -> int:
    """Counts models for apps whose bullets alternate between a model and its first weapon."""
    counted = [part for part in parts if part.line.count]
    models = counted[len(counted) % 2 :: 2]  # an odd one is the whole unit's, and comes first
    if any(part.runs_on for part in models):
        return 0
    return sum(part.line.count or 0 for part in models)


def _guess(entry: Entry, by_numbers: bool) -> int:
    """Guesses the models from parts that are named after the unit or lead it.

    Failing that, a count that repeats is taken for the models and their weapons.
    """
    lines = [line for line in entry.details if not _REFERENCE.fullmatch(line.name)]
    leaders = [line for line in lines if _SQUAD_LEADER.search(line.name)]
    others = [line for line in lines if line not in leaders]
    troops = [line.count or 1 for line in others if is_named_after(line.name, entry.line.name)]
    if not troops:  # Mob (170 pts): 19x Mob Boy, Mob Leader
        listed = re.findall(r"(\d{1,3})x ([^,(]+)", entry.line.equipment)
        troops = [int(count) for count, name in listed if is_named_after(name, entry.line.name)]
    if not troops and by_numbers:
        counts = [line.count for line in others if line.count]
        repeated = [count for count, then in pairwise(counts) if count == then and count > 2]
        troops = sorted(repeated or [count for count in counts if leaders or count > 4])[-1:]
    return sum(troops) + sum(line.count or 1 for line in leaders) if troops else 1
