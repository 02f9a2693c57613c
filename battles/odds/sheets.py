"""A question as a form and as an address.

A sheet is one group of a rule set's fields, with what was typed into them. Its prefix names its
inputs: `t.save` is the target's save, and `b2.ap` is the AP of loadout B's second weapon. A side
in a fight may have guns as well as weapons, and `ag1.ap` is the AP of the first side's first gun.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from rulesets.core import limits
from rulesets.core.fields import REQUIRED, Field, Values, at
from rulesets.core.ruleset import Profile

# These values belong to the model, so they are kept when another weapon is picked.
WIELDER = ("models", "skill", "user_strength", "charge_attacks")


@dataclass
class Input:
    field: Field
    name: str
    value: str | list[str]

    @property
    def placeholder(self) -> str:
        """What an empty box counts as, or else the field's hint."""
        return _initial(self.field) or self.field.hint


class Pick(NamedTuple):
    """An option in a list of presets. The one that is in use has no action, and is selected."""

    action: str
    name: str
    group: str


@dataclass
class Sheet:
    prefix: str
    title: str
    fields: Sequence[Field]
    values: Values
    presets: Mapping[str, Values] = field(default_factory=dict)
    weapon: Profile | None = None
    weapons: list["Sheet"] = field(default_factory=list)
    guns: "Sheet | None" = None  # its weapons are this sheet's guns
    noun: str = "weapon"
    fewest: int = 1  # weapons

    def read(self, query: QueryDict) -> "Sheet":
        self.values = {
            each.key: query.getlist(name) if each.kind == "flags" else query[name]
            for each in self.fields
            if (name := at(self.prefix, each.key)) in query
        }
        prefixes = {key.partition(".")[0] for key in query}
        # Read one weapon more than the limit, so that too many are refused and not ignored.
        for number in range(1, limits.WEAPONS + 2):
            if self.weapon and (number <= self.fewest or f"{self.prefix}{number}" in prefixes):
                weapon = Sheet(f"{self.prefix}{number}", "", self.weapon.fields, {}).read(query)
                self.add_weapon(weapon.values)
        if self.guns:
            self.guns.read(query)
        return self

    def fill(self, values: Values) -> "Sheet":
        self.values = {each.key: values[each.key] for each in self.fields if each.key in values}
        self.weapons = []
        for weapon in values.get("weapons", ()) if self.weapon else ():
            self.add_weapon(weapon)
        if self.guns:
            self.guns.fill({"weapons": values.get("guns", ())})
        return self

    def add_weapon(self, values: Values) -> None:
        assert self.weapon
        number = len(self.weapons) + 1
        title = f"{self.noun} {number}"
        sheet = Sheet(f"{self.prefix}{number}", title, self.weapon.fields, {}, self.weapon.presets)
        self.weapons.append(sheet.fill(values))

    def edit(self, verb: str, prefix: str, slug: str) -> None:
        """Carry out a button or a pick, if it is this sheet's or one of its weapons'."""
        if prefix == self.prefix and verb == "pick" and slug in self.presets:
            self.fill(self.presets[slug])
        elif prefix == self.prefix and verb == "own":
            self._forget_preset()
        elif prefix == self.prefix and verb == "add" and self.has_room:
            another = self.weapons and self.weapons[-1].values | {"models": 1}
            self.add_weapon(another or {"strength": 3})
        for weapon in self.weapons:
            if prefix == weapon.prefix and verb == "pick" and slug in weapon.presets:
                weapon.rearm(weapon.presets[slug])
            elif prefix == weapon.prefix and verb == "own":
                weapon.rearm({})
            elif prefix == weapon.prefix and verb == "remove" and self.has_spare:
                kept = [other.values for other in self.weapons if other is not weapon]
                self.fill(self.question | {"weapons": kept})
                break
        if self.guns:
            self.guns.edit(verb, prefix, slug)

    def _needed(self, *also: str) -> Values:
        """The values without which there would be no answer, and those that `also` names."""
        keys = {*also, *(each.key for each in self.fields if each.default is REQUIRED)}
        return {key: value for key, value in self.values.items() if key in keys}

    def _forget_preset(self) -> None:
        weapons = [each._needed("models", "user_strength") for each in self.weapons[:1]]
        self.fill(self._needed("models", "situation") | {"weapons": weapons})

    def rearm(self, preset: Values, keep_attacks: bool = True) -> None:
        """Give this sheet's wielders another weapon."""
        kept = self._needed(*WIELDER, *["attacks"] * keep_attacks)
        of_weapons = {rule for each in self.presets.values() for rule in each.get("rules", ())}
        rules = [rule for rule in self.values.get("rules", ()) if rule not in of_weapons]
        self.fill(kept | preset | {"rules": [*preset.get("rules", ()), *rules]})

    @property
    def has_room(self) -> bool:
        return bool(self.weapon) and len(self.weapons) < limits.WEAPONS

    @property
    def has_spare(self) -> bool:
        return len(self.weapons) > self.fewest

    @property
    def question(self) -> Values:
        weapons = {"weapons": [each.values for each in self.weapons]} if self.weapon else {}
        guns = {"guns": self.guns.question["weapons"]} if self.guns else {}
        return self.values | weapons | guns

    @property
    def inputs(self) -> list[Input]:
        inputs = []
        for each in self.fields:
            typed = self.values.get(each.key)
            value: str | list[str] = _initial(each) if typed is None else str(typed)
            if each.kind == "flags":
                value = list(typed or ())
            inputs.append(Input(each, at(self.prefix, each.key), value))
        return inputs

    @property
    def picked(self) -> str | None:
        """The slug of the preset that is in use."""
        name = self.values.get("name")
        return next((slug for slug, each in self.presets.items() if each["name"] == name), None)

    @property
    def picks(self) -> list[Pick]:
        picked = self.picked
        return [Pick(f"own:{self.prefix}" if picked else "", "Your own", "")] + [
            Pick(
                "" if slug == picked else f"pick:{self.prefix}:{slug}",
                preset["name"],
                preset.get("group", ""),
            )
            for slug, preset in self.presets.items()
        ]

    def parameters(self) -> Iterator[tuple[str, str]]:
        for each in self.inputs:
            if isinstance(each.value, list):
                yield from ((each.name, flag) for flag in each.value)
            elif each.field.key == "models" or each.value not in ("", _initial(each.field)):
                yield each.name, each.value
        for part in filter(None, (*self.weapons, self.guns)):
            yield from part.parameters()


def _initial(field: Field) -> str:
    empty = field.optional or field.default is None or field.default is REQUIRED
    return "" if empty else str(field.default)


def address(path: str, sheets: Iterable[Sheet], **more: object) -> str:
    pairs = [pair for sheet in sheets for pair in sheet.parameters()]
    query = urlencode(pairs + [(key, str(value)) for key, value in more.items() if value])
    return f"{path}?{query}" if query else path


def asked(query: QueryDict, prefixes: Collection[str]) -> bool:
    return any(key.partition(".")[0] in prefixes for key in query if "." in key)
