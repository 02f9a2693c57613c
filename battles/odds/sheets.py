"""A question as a form and as an address.

A sheet is one group of a rule set's fields, with what was typed into them. Its prefix names its
inputs: `t.save` is the target's save, and `b2.ap` is the AP of loadout B's second weapon.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.http import QueryDict

from rulesets.core import limits
from rulesets.core.fields import REQUIRED, Field, Values, at
from rulesets.core.ruleset import Profile

# These values belong to the model, so they are kept when another weapon is picked.
WIELDER = ("models", "skill", "user_strength")


@dataclass
class Input:
    field: Field
    name: str
    value: str | list[str]

    @property
    def placeholder(self) -> str:
        """What an empty box counts as, or else the field's hint."""
        return _initial(self.field) or self.field.hint


@dataclass
class Sheet:
    prefix: str
    title: str
    fields: Sequence[Field]
    values: Values
    presets: Mapping[str, Values] = field(default_factory=dict)
    weapon: Profile | None = None
    weapons: list["Sheet"] = field(default_factory=list)

    def read(self, query: QueryDict) -> "Sheet":
        self.values = {
            each.key: query.getlist(name) if each.kind == "flags" else query[name]
            for each in self.fields
            if (name := at(self.prefix, each.key)) in query
        }
        prefixes = {key.partition(".")[0] for key in query}
        # Read one weapon more than the limit, so that too many are refused and not ignored.
        for number in range(1, limits.WEAPONS + 2):
            if self.weapon and (number == 1 or f"{self.prefix}{number}" in prefixes):
                weapon = Sheet(f"{self.prefix}{number}", "", self.weapon.fields, {}).read(query)
                self.add_weapon(weapon.values)
        return self

    def fill(self, values: Values) -> "Sheet":
        self.values = {each.key: values[each.key] for each in self.fields if each.key in values}
        self.weapons = []
        for weapon in values.get("weapons", ()) if self.weapon else ():
            self.add_weapon(weapon)
        return self

    def add_weapon(self, values: Values) -> None:
        assert self.weapon
        number = len(self.weapons) + 1
        title = f"weapon {number}"
        sheet = Sheet(f"{self.prefix}{number}", title, self.weapon.fields, {}, self.weapon.presets)
        self.weapons.append(sheet.fill(values))

    def edit(self, verb: str, prefix: str, slug: str, keep_attacks: bool = True) -> None:
        """Carry out a button or a pick, if it is this sheet's or one of its weapons'."""
        if prefix == self.prefix and verb == "pick" and slug in self.presets:
            self.fill(self.presets[slug])
        elif prefix == self.prefix and verb == "add" and self.has_room:
            self.add_weapon(self.weapons[-1].values | {"models": 1})
        for weapon in self.weapons:
            if prefix == weapon.prefix and verb == "pick" and slug in weapon.presets:
                weapon.rearm(weapon.presets[slug], keep_attacks)
            elif prefix == weapon.prefix and verb == "remove" and len(self.weapons) > 1:
                kept = [other.values for other in self.weapons if other is not weapon]
                self.fill(self.values | {"weapons": kept})
                break

    def rearm(self, preset: Values, keep_attacks: bool) -> None:
        keys = (*WIELDER, "attacks") if keep_attacks else WIELDER
        kept = {key: self.values[key] for key in keys if key in self.values}
        of_weapons = {rule for each in self.presets.values() for rule in each.get("rules", ())}
        rules = [rule for rule in self.values.get("rules", ()) if rule not in of_weapons]
        self.fill(kept | preset | {"rules": [*preset.get("rules", ()), *rules]})

    @property
    def has_room(self) -> bool:
        return 0 < len(self.weapons) < limits.WEAPONS

    @property
    def question(self) -> Values:
        weapons = {"weapons": [each.values for each in self.weapons]} if self.weapon else {}
        return self.values | weapons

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
    def picks(self) -> list[tuple[str, str]]:
        """The presets as options. The one that is in use has no action, and is selected."""
        name = self.values.get("name")
        return [
            ("" if preset["name"] == name else f"pick:{self.prefix}:{slug}", preset["name"])
            for slug, preset in self.presets.items()
        ]

    def parameters(self) -> Iterator[tuple[str, str]]:
        for each in self.inputs:
            if isinstance(each.value, list):
                yield from ((each.name, flag) for flag in each.value)
            elif each.field.key == "models" or each.value not in ("", _initial(each.field)):
                yield each.name, each.value
        for weapon in self.weapons:
            yield from weapon.parameters()


def _initial(field: Field) -> str:
    empty = field.optional or field.default is None or field.default is REQUIRED
    return "" if empty else str(field.default)


def address(path: str, sheets: Iterable[Sheet], **more: object) -> str:
    pairs = [pair for sheet in sheets for pair in sheet.parameters()]
    query = urlencode(pairs + [(key, str(value)) for key, value in more.items() if value])
    return f"{path}?{query}" if query else path


def asked(query: QueryDict, prefixes: Collection[str]) -> bool:
    return any(key.partition(".")[0] in prefixes for key in query if "." in key)
