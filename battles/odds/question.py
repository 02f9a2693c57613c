"""The attack page's form: up to four loadouts, one target and the situation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.http import QueryDict
from django.urls import reverse

from rulesets import RuleSet
from rulesets.core import fields
from rulesets.core.fields import Values

from . import picker, recipes, sheets
from .fielded import Fielded
from .picker import MELEE
from .sheets import Sheet

LETTERS = "abcd"
LOADOUT = [
    fields.text("name", "Unit", hint="optional"),
    fields.number("points", "Points", 1, 100_000, None, hint="optional"),
    fields.text("recipe", "Built as", longest=recipes.LONGEST),
]


def _ticked(sheet: Sheet) -> list[str]:
    return list(sheet.values.get("situation", ()))


def _opening(fielded: Fielded) -> Values:
    """The viewer's first unit against the enemy's first, as far as the rosters have them."""
    values = dict(next(iter(fielded.own.attackers.values()), {}))
    if target := next(iter(fielded.enemy.targets.values()), None):
        values["target"] = target
    return values


@dataclass
class Question:
    ruleset: RuleSet
    loadouts: list[Sheet]
    target: Sheet
    situation: Sheet
    attackers: Mapping[str, Values]

    @classmethod
    def blank(cls, ruleset: RuleSet, fielded: Fielded | None) -> "Question":
        attackers = fielded.own.attackers | fielded.enemy.attackers if fielded else {}
        targets = fielded.enemy.targets | fielded.own.targets if fielded else {}
        target = Sheet(
            "t", "Target", ruleset.target.fields, {}, {**targets, **ruleset.target.presets}
        )
        shared = {slug: name for slug, name in ruleset.situation.choices.items() if slug != MELEE}
        situation = Sheet("", "", [replace(ruleset.situation, choices=shared)], {})
        return cls(ruleset, [], target, situation, {**attackers, **ruleset.attackers})

    @classmethod
    def of(cls, ruleset: RuleSet, values: Values, fielded: Fielded | None = None) -> "Question":
        """The form for a question of `rulesets`. The rule set's example fills in any gaps."""
        values = ruleset.example | values
        question = cls.blank(ruleset, fielded)
        question.add_loadout().fill(
            values | {"situation": [], "points": values.get("points") or None}
        )
        question.target.fill(values["target"])
        question.situation.fill(values)
        question._hand_out_melee()
        return question

    @classmethod
    def typed(cls, ruleset: RuleSet, query: QueryDict, fielded: Fielded | None) -> "Question":
        if not sheets.asked(query, ("a1", "t")):
            return cls.of(ruleset, _opening(fielded) if fielded else {}, fielded)
        question = cls.blank(ruleset, fielded)
        for letter in LETTERS:
            if letter != "a" and not sheets.asked(query, [f"{letter}1"]):
                break
            question.add_loadout().read(query)
        question.target.read(query)
        question.situation.read(query)
        question._hand_out_melee()
        return question

    def _hand_out_melee(self) -> None:
        shared = _ticked(self.situation)
        if MELEE in shared:
            self.situation.fill({"situation": [each for each in shared if each != MELEE]})
            for loadout in self.loadouts:
                picker.set_kind(loadout, MELEE)

    @property
    def has_room(self) -> bool:
        return len(self.loadouts) < len(LETTERS)

    def add_loadout(self) -> Sheet:
        letter, ruleset = LETTERS[len(self.loadouts)], self.ruleset
        melee = {slug: name for slug, name in ruleset.situation.choices.items() if slug == MELEE}
        own = [*LOADOUT, fields.flags("situation", "Kind of attack", melee)]
        self.loadouts.append(Sheet(letter, "Attacker", own, {}, self.attackers, ruleset.weapon))
        if len(self.loadouts) > 1:
            for each in self.loadouts:
                each.title = f"Loadout {each.prefix.upper()}"
        return self.loadouts[-1]

    def edit(self, verb: str, prefix: str, slug: str) -> None:
        self.target.edit(verb, prefix, slug)
        for loadout in self.loadouts:
            weapon = next((each for each in loadout.weapons if each.prefix == prefix), None)
            if verb == "pick" and weapon and slug in weapon.presets:
                picker.pick_weapon(self.ruleset, loadout, weapon, slug)
            elif verb == "kind" and prefix == loadout.prefix:
                picker.follow_melee_box(self.ruleset, loadout)
            else:
                loadout.edit(verb, prefix, slug)
        if verb == "compare" and self.has_room:
            last = self.loadouts[-1].question
            self.add_loadout().fill(last)
        elif verb == "remove" and len(self.loadouts) > 1:
            kept = [each.question for each in self.loadouts if each.prefix != prefix]
            self.loadouts = []
            for values in kept:
                self.add_loadout().fill(values)

    def asked_of(self, loadout: Sheet) -> Values:
        """One loadout's question, in the form that `rulesets` takes."""
        return {
            "weapons": loadout.question["weapons"],
            "target": self.target.values,
            "situation": _ticked(loadout) + _ticked(self.situation),
        }

    def address(self, **more: object) -> str:
        path = reverse("odds-attack", args=[self.ruleset.slug])
        return sheets.address(path, [*self.loadouts, self.target, self.situation], **more)
