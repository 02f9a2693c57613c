"""The attack page: up to four loadouts against one target."""

import secrets
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_safe

from battles.odds import pages, sheets
from battles.odds.rolled import shown
from battles.odds.sheets import Problem, Sheet
from campaign.charts import percent
from rulesets import BadInput, RuleSet
from rulesets.core import fields
from rulesets.core.attack import Attack, Odds
from rulesets.core.fields import Values

LETTERS = "abcd"
LOADOUT = [fields.text("name", "Name"), fields.number("points", "Points", 1, 100_000, None)]


@dataclass
class Question:
    ruleset: RuleSet
    loadouts: list[Sheet]
    target: Sheet
    situation: Sheet

    @classmethod
    def blank(cls, ruleset: RuleSet) -> "Question":
        target = Sheet("t", "Target", ruleset.target.fields, {}, ruleset.target.presets)
        return cls(ruleset, [], target, Sheet("", "", [ruleset.situation], {}))

    @classmethod
    def of(cls, ruleset: RuleSet, values: Values) -> "Question":
        """From a library question. What it lacks comes from the rule set's example."""
        values = ruleset.example | values
        question = cls.blank(ruleset)
        question.add_loadout().fill(values)
        question.target.fill(values["target"])
        question.situation.fill(values)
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
        return question

    def add_loadout(self) -> Sheet:
        letter, ruleset = LETTERS[len(self.loadouts)], self.ruleset
        title = f"Loadout {letter.upper()}"
        self.loadouts.append(Sheet(letter, title, LOADOUT, {}, ruleset.attackers, ruleset.weapon))
        return self.loadouts[-1]

    def edit(self, verb: str, prefix: str, slug: str) -> None:
        ruleset, situation = self.ruleset, self.situation.values.get("situation", [])
        for sheet in (*self.loadouts, self.target):
            sheet.edit(verb, prefix, slug, keep_attacks="melee" in situation)
        if verb == "compare" and len(self.loadouts) < len(LETTERS):
            last = self.loadouts[-1].question
            self.add_loadout().fill(last)
        elif verb == "remove" and len(self.loadouts) > 1:
            kept = [each.question for each in self.loadouts if each.prefix != prefix]
            self.loadouts = []
            for values in kept:
                self.add_loadout().fill(values)
        elif verb == "pick" and prefix != self.target.prefix:
            if slug in ruleset.attackers:
                self._set_melee("melee" in ruleset.attackers[slug]["situation"])
            elif ruleset.melee_weapons:
                self._set_melee(slug in ruleset.melee_weapons)

    def _set_melee(self, melee: bool) -> None:
        others = [each for each in self.situation.values.get("situation", []) if each != "melee"]
        self.situation.fill({"situation": ["melee", *others] if melee else others})

    def address(self, **more: object) -> str:
        path = reverse("odds-attack", args=[self.ruleset.slug])
        return sheets.address(path, [*self.loadouts, self.target, self.situation], **more)


@dataclass
class Answer:
    letter: str
    name: str
    colour: str
    points: int | None
    attack: Attack
    odds: Odds

    def figures(self) -> dict[str, str]:
        odds = self.odds
        figures = {
            "Mean slain": f"{odds.mean:.2f}",
            "Wipe-out": percent(odds.wipe_out),
            "Fails morale": percent(odds.morale_failure),
            "Mean wounds": f"{odds.mean_wounds:.2f}",
        }
        figures |= {pages.label(name): percent(chance) for name, chance in odds.risks.items()}
        if self.points:
            figures["Slain for 100 points"] = f"{odds.mean * 100 / self.points:.2f}"
            figures["Wounds for 100 points"] = f"{odds.mean_wounds * 100 / self.points:.2f}"
        return figures


def _answers(question: Question) -> list[Answer] | Problem:
    answers = []
    for sheet, colour in zip(question.loadouts, pages.COLOURS, strict=False):
        try:
            own = fields.read(LOADOUT, sheet.values)
            attack = question.ruleset.attack(
                question.situation.values
                | {"weapons": sheet.question["weapons"], "target": question.target.values}
            )
        except BadInput as error:
            in_situation = error.field == "situation"
            places = {"": question.situation if in_situation else sheet, "target": question.target}
            return Problem.of(error, places)
        carried: Counter[str] = Counter()
        for volley in attack.volleys:
            carried[volley.name] += volley.models
        name = ", ".join(f"{models} × {weapon}" for weapon, models in carried.items())
        if own["name"] and not sheet.presets:
            name = own["name"]
        answers.append(Answer(sheet.prefix, name, colour, own["points"], attack, attack.odds()))
    return answers


def _comparison(answers: list[Answer]) -> dict[str, Any]:
    figures = [answer.figures() for answer in answers]
    labels = dict.fromkeys(label for each in figures for label in each)
    exactly = [(each.name, each.odds.slain) for each in answers]
    at_least = [(each.name, each.odds.at_least) for each in answers]
    numbers = pages.visible([each.odds.slain for each in answers])
    columns = [spread for pair in zip(exactly, at_least, strict=True) for _, spread in pair]
    return {
        "answers": answers,
        "unpriced": not all(answer.points for answer in answers),
        "figures": [(label, [each.get(label, "–") for each in figures]) for label in labels],
        "exactly": pages.chart(
            "The chance of exactly this many slain", "Models slain", numbers, exactly
        ),
        "at_least": pages.chart(
            "The chance of at least this many slain", "Models slain", numbers, at_least
        ),
        "table": [(n, [percent(column[n]) for column in columns]) for n in numbers],
    }


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    question = Question.typed(pages.find(slug), request.GET)
    action = pages.action(request)
    question.edit(*action)
    rolled, seed = request.GET.get("roll", ""), request.GET.get("seed", "")[:20]
    if action.verb == "roll":
        rolled, seed = action.prefix, secrets.token_hex(4)
    context: dict[str, Any] = {"ruleset": question.ruleset, "tab": "attack", "question": question}
    answers = _answers(question)
    if isinstance(answers, Problem):
        context["problem"] = answers
    else:
        context |= _comparison(answers)
        for answer in answers:
            if answer.letter == rolled:
                context["rolled"] = shown(answer.name, answer.attack, Random(seed))
    address = question.address(roll=rolled[:1], seed=seed)
    return pages.respond(request, "odds/attack.html", address, context)
