"""What a rule set declares, and the questions that can be put to one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from rulesets.core import limits, rolling
from rulesets.core.attack import Attack, Odds
from rulesets.core.chance import Chances
from rulesets.core.errors import BadInput
from rulesets.core.fields import (
    Field,
    Values,
    as_list,
    as_table,
    at,
    choice,
    is_blank,
    read,
    read_field,
)
from rulesets.core.fight import FightOdds
from rulesets.core.reference import Section

ROLES = {
    "primary_hq": "Primary HQ",
    "secondary_hq": "Secondary HQ",
    "elites": "Elites",
    "basic": "Basic",
    "support": "Support",
}


@dataclass(frozen=True)
class Profile:
    """The fields of a weapon, a target or a side, and ready-made values for them by slug."""

    fields: Sequence[Field]
    presets: Mapping[str, Values] = field(default_factory=dict)

    def read(self, data: object, place: str, also: Sequence[str] = ()) -> Values:
        """Read a profile. The preset named by `from` fills in blanks, and adds its rules."""
        given = dict(as_table(data, place))
        preset = self._preset(given.pop("from", None), place)
        given |= {key: value for key, value in preset.items() if is_blank(given.get(key))}
        values = read(self.fields, given, place, also)
        if "rules" in preset:
            values["rules"] |= frozenset(preset["rules"])
        return values | {key: given.get(key) for key in also}

    def _preset(self, slug: object, place: str) -> Values:
        if is_blank(slug):
            return {}
        if not self.presets:
            raise BadInput(at(place, "from"), "has nothing to name here; give the stats")
        return self.presets[_one_of("from", slug, self.presets, place)]

    def read_weapons(self, data: object, owner: str = "") -> list[Values]:
        return self._read_list(data, at(owner, "weapons"), 1, "Weapon")

    def for_guns(self) -> "Profile":
        """This weapon's profile for a side's guns, whose number of models may be left open."""
        fields = [
            replace(each, default=None, hint="the rest") if each.key == "models" else each
            for each in self.fields
        ]
        return replace(self, fields=fields)

    def read_guns(self, data: object, owner: str) -> list[Values]:
        return self._read_list([] if is_blank(data) else data, at(owner, "guns"), 0, "Gun")

    def _read_list(self, data: object, place: str, fewest: int, noun: str) -> list[Values]:
        weapons = []
        for index, given in enumerate(as_list(data, place, fewest, limits.WEAPONS)):
            weapon = self.read(given, f"{place}[{index}]")
            weapon["place"] = f"{place}[{index}]"
            weapon["name"] = weapon["name"] or f"{noun} {index + 1}"
            weapons.append(weapon)
        return weapons


@dataclass(frozen=True)
class Result:
    """A quick test's answer. `spread` is the chance of 0, 1, 2 and so on of `spread_of`."""

    chances: Mapping[str, float] = field(default_factory=dict)
    facts: Mapping[str, Any] = field(default_factory=dict)
    spread: Chances | None = None
    spread_of: str | None = None

    def as_data(self) -> dict[str, Any]:
        return {
            "chances": dict(self.chances),
            "facts": dict(self.facts),
            "spread": None if self.spread is None else self.spread.tolist(),
            "spread_of": self.spread_of,
        }


@dataclass(frozen=True)
class QuickTest:
    slug: str
    name: str
    about: str
    fields: Sequence[Field]
    answer: Callable[[Values], Result]


@dataclass(frozen=True)
class Unit:
    """A built unit. `attacks`, `target` and `side` are ready to be put into questions."""

    name: str
    role: str
    models: int
    points: int
    details: Sequence[tuple[str, str]] = ()
    attacks: Mapping[str, Values] = field(default_factory=dict)
    target: Values | None = None
    side: Values | None = None
    unprofiled: Sequence[str] = ()  # wargear left out of the odds, as it has no profile
    vehicle: bool = False

    def as_data(self) -> dict[str, Any]:
        priced = {key: getattr(self, key) for key in ("name", "role", "models", "points")}
        return priced | {"details": [{"name": name, "text": text} for name, text in self.details]}


@dataclass(frozen=True)
class Builder:
    slug: str
    name: str
    about: str
    fields: Sequence[Field]
    build: Callable[[Values], Unit]
    most_in_a_force: int | None = None  # models, however many units they are in


@dataclass(frozen=True)
class FightRules:
    """How a rule set fights. If `weapon` is set, each side also has a list of `weapons`.

    If `gun` is set, a side may have `guns` too, and `guns_for` says when they are fired.
    """

    side: Profile
    options: Sequence[Field]
    odds: Callable[[list[Values], Values], FightOdds]
    example: Values
    weapon: Profile | None = None
    gun: Profile | None = None
    guns_for: str = ""


@dataclass(frozen=True)
class RuleSet:
    slug: str
    name: str
    about: str
    weapon: Profile
    target: Profile
    situation: Field
    plan: Callable[[list[Values], Values, frozenset[str]], Attack]
    example: Values
    reference: Sequence[Section]
    attacks_leave_out: Sequence[str] = ()
    melee_weapons: Collection[str] = ()
    attackers: Mapping[str, Values] = field(default_factory=dict)
    tests: Sequence[QuickTest] = ()
    builders: Sequence[Builder] = ()
    fights: FightRules | None = None

    def attack(self, question: Mapping[str, Any]) -> Attack:
        situation = read([self.situation], question, also=["weapons", "target"])["situation"]
        weapons = self.weapon.read_weapons(question.get("weapons"))
        return self.plan(weapons, self.target.read(question.get("target"), "target"), situation)

    def odds(self, question: Mapping[str, Any]) -> Odds:
        return self.attack(question).odds()

    def roll(self, question: Mapping[str, Any], random: Random | None = None) -> rolling.Rolled:
        return rolling.roll(self.attack(question), random or Random())

    def fight(self, question: Mapping[str, Any]) -> FightOdds:
        rules = self.fights
        if rules is None:
            raise BadInput("sides", f"{self.slug} has no fights over several rounds")
        options = read(rules.options, question, also=["sides"])
        lists = ["weapons"] * bool(rules.weapon) + ["guns"] * bool(rules.gun)
        sides = []
        for index, given in enumerate(as_list(question.get("sides"), "sides", 2, 2)):
            place = f"sides[{index}]"
            side = rules.side.read(given, place, lists)
            if rules.weapon:
                side["weapons"] = rules.weapon.read_weapons(side["weapons"], place)
            if rules.gun:
                side["guns"] = rules.gun.read_guns(side["guns"], place)
            sides.append(side | {"place": place})
        for side, name in zip(sides, side_names(sides), strict=True):
            side["name"] = name
        return rules.odds(sides, options)

    def test(self, slug: object, values: Mapping[str, Any]) -> Result:
        tests = {each.slug: each for each in self.tests}
        if not tests:
            raise BadInput("test", f"{self.slug} has no tests")
        test = tests[_one_of("test", slug, tests)]
        return test.answer(read(test.fields, values))

    def build(self, slug: object, values: Mapping[str, Any]) -> Unit:
        builders = {each.slug: each for each in self.builders}
        if not builders:
            raise BadInput("unit", f"{self.slug} has no units to build")
        builder = builders[_one_of("unit", slug, builders)]
        return builder.build(read(builder.fields, values))


def side_names(sides: Sequence[Values]) -> tuple[str, str]:
    """A name for each side of a fight, which tells it from the other."""
    first, second = (str(side.get("name") or "").strip() for side in sides)
    first, second = first or "First side", second or "Second side"
    if first.casefold() == second.casefold():
        return f"{first} (first side)", f"{second} (second side)"
    return first, second


def _one_of(key: str, slug: object, known: Mapping[str, object], place: str = "") -> str:
    return str(read_field(choice(key, key, dict.fromkeys(known, "")), slug, place))
