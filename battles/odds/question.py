"""The attack page's form: up to four loadouts, one target and the situation."""

from dataclasses import dataclass, replace

from django.http import QueryDict
from django.urls import reverse

from rulesets import RuleSet
from rulesets.core import fields
from rulesets.core.fields import Values

from . import sheets
from .sheets import Sheet

LETTERS = "abcd"
LOADOUT = [
    fields.text("name", "Unit"),
    fields.number("points", "Points", 1, 100_000, None, hint="optional"),
]
# Each loadout has its own melee box, so that shooting can be compared with melee.
# The rest of the situation is shared.
MELEE = "melee"


def _ticked(sheet: Sheet) -> list[str]:
    return list(sheet.values.get("situation", ()))


def _set_melee(loadout: Sheet, melee: bool) -> None:
    loadout.values["situation"] = [MELEE] if melee else []


@dataclass
class Question:
    ruleset: RuleSet
    loadouts: list[Sheet]
    target: Sheet
    situation: Sheet

    @classmethod
    def blank(cls, ruleset: RuleSet) -> "Question":
        target = Sheet("t", "Target", ruleset.target.fields, {}, ruleset.target.presets)
        shared = {slug: name for slug, name in ruleset.situation.choices.items() if slug != MELEE}
        situation = Sheet("", "", [replace(ruleset.situation, choices=shared)], {})
        return cls(ruleset, [], target, situation)

    @classmethod
    def of(cls, ruleset: RuleSet, values: Values) -> "Question":
        """The form for a question of `rulesets`. The rule set's example fills in any gaps."""
        values = ruleset.example | values
        question = cls.blank(ruleset)
        question.add_loadout().fill(values | {"situation": []})
        question.target.fill(values["target"])
        question.situation.fill(values)
        question._hand_out_melee()
        return question

    @classmethod
    def typed(cls, ruleset: RuleSet, query: QueryDict) -> "Question":
        if not sheets.asked(query, ("a1", "t")):
            return cls.of(ruleset, {})
        question = cls.blank(ruleset)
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
                _set_melee(loadout, True)

    @property
    def has_room(self) -> bool:
        return len(self.loadouts) < len(LETTERS)

    def add_loadout(self) -> Sheet:
        letter, ruleset = LETTERS[len(self.loadouts)], self.ruleset
        melee = {slug: name for slug, name in ruleset.situation.choices.items() if slug == MELEE}
        own = [*LOADOUT, fields.flags("situation", "Kind of attack", melee)]
        self.loadouts.append(Sheet(letter, "Attacker", own, {}, ruleset.attackers, ruleset.weapon))
        if len(self.loadouts) > 1:
            for each in self.loadouts:
                each.title = f"Loadout {each.prefix.upper()}"
        return self.loadouts[-1]

    def edit(self, verb: str, prefix: str, slug: str) -> None:
        self.target.edit(verb, prefix, slug)
        melee_weapons = self.ruleset.melee_weapons
        for loadout in self.loadouts:
            loadout.edit(verb, prefix, slug, keep_attacks=MELEE in _ticked(loadout))
            if verb == "pick" and melee_weapons and prefix in [w.prefix for w in loadout.weapons]:
                _set_melee(loadout, slug in melee_weapons)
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
