"""An army list as read from a file, before anyone has agreed to it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from campaign.engine.state.factions import Role, Species
from campaign.engine.words import plural
from campaign.web.files.raw import BadFile
from campaign.web.files.text import quoted

from .categories import role_of

MAX_UNITS = 200
MAX_MODELS = 1000
MAX_POINTS = 100_000
MAX_NAME = 100


@dataclass(frozen=True)
class Listed:
    name: str
    category: str  # the file's own word for its role
    models: int
    points: int
    species: Species | None = None
    models_guessed: bool = False

    @property
    def role(self) -> Role | None:
        return role_of(self.category)

    def problems(self) -> list[str]:
        checks = (
            (0 < len(self.name) <= MAX_NAME, f"a unit's name has 1 to {MAX_NAME} characters"),
            (0 < self.models <= MAX_MODELS, f"a unit has 1 to {MAX_MODELS:,} models"),
            (0 <= self.points <= MAX_POINTS, f"a unit costs 0 to {MAX_POINTS:,} points"),
        )
        return [f"{rule}." for kept, rule in checks if not kept]


@dataclass
class ArmyList:
    units: list[Listed] = field(default_factory=list)
    other_points: int = 0  # paid for something that is not a unit
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # each is a reason to refuse the list

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units) + self.other_points

    def add(self, unit: Listed, place: str) -> None:
        if len(self.units) == MAX_UNITS:
            raise BadFile(f"The list has more than {MAX_UNITS} units.")
        self.units.append(unit)
        self.problems += [f"{place}: {problem}" for problem in unit.problems()]

    def add_other(self, name: str, points: int) -> None:
        self.other_points += points
        self.notes.append(f"{quoted(name)} is not a unit. Its {points:,} points are in the total.")

    def finish(self, stated: int | None) -> "ArmyList":
        """Checks and completes the list. `stated` is the total that the list gives for itself."""
        if self.problems:
            raise BadFile(*self.problems)
        if not self.units:
            raise BadFile("The file lists no units.")
        if stated is not None and stated != self.points:
            self.notes.append(
                f"The list gives its total as {stated:,} points, "
                f"but what was read adds up to {self.points:,}."
            )
        self._number_namesakes()
        return self

    def _number_namesakes(self) -> None:
        """Numbers units that share a name, because each keeps its own XP and losses."""
        names = Counter(unit.name for unit in self.units)
        for place, unit in enumerate(self.units):
            if names[unit.name] > 1:
                stem = unit.name[: MAX_NAME - len(f" {MAX_UNITS}")]
                numbered = (f"{stem} {number}" for number in count(1))
                name = next(name for name in numbered if name not in names)
                names[name] = 1
                self.units[place] = replace(unit, name=name)

    def as_json(self) -> dict[str, Any]:
        columns = ("name", "role", "category", "models", "models_guessed", "points")
        units = [{column: getattr(unit, column) for column in columns} for unit in self.units]
        return {"points": self.points, "units": units, "notes": self.notes}

    def as_text(self) -> str:
        lines = [f"{plural(len(self.units), 'unit')}, {self.points:,} points"]
        for unit in self.units:
            asked = f"role to be chosen ({unit.category or 'none given'})"
            role = unit.role.label if unit.role else asked
            models = plural(unit.models, "model") + (" (a guess)" if unit.models_guessed else "")
            lines.append(f"  {unit.name}: {role}, {models}, {unit.points:,} points")
        return "\n".join(lines + self.notes)
