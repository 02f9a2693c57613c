"""The attack page: up to four loadouts against one target."""

import secrets
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.web.charts import percent
from rulesets import BadInput
from rulesets.core import fields, limits
from rulesets.core.attack import Attack, Odds

from . import display, heavy, pages
from .fielded import Fielded
from .problem import Problem
from .question import Question
from .rolled import shown
from .sheets import Sheet

LEAVES_OUT = (
    "Range and line of sight. Every model that you enter attacks.",
    "Choosing casualties. Each hit lands on the model that is already wounded.",
    "The target's blows or shots in return.",
)


@dataclass
class Answer:
    letter: str
    name: str
    colour: str
    points: int | None
    attack: Attack
    odds: Odds
    priced_for: int | None

    def figures(self) -> dict[str, str]:
        odds = self.odds
        figures = {
            "Mean slain": f"{odds.mean:.2f}",
            "Wipe-out": percent(odds.wipe_out),
            "Fails morale": percent(odds.morale_failure),
            "Mean wounds": f"{odds.mean_wounds:.2f}",
        }
        figures |= {display.label(name): percent(chance) for name, chance in odds.risks.items()}
        if self.points:
            figures["Slain for 100 points"] = f"{odds.mean * 100 / self.points:.2f}"
            figures["Wounds for 100 points"] = f"{odds.mean_wounds * 100 / self.points:.2f}"
        return figures


def _priced_for(loadout: Sheet, own: fields.Values, models: int) -> int | None:
    """The picked unit's usual size, if the player changed its size but not its points."""
    for unit in loadout.presets.values():
        if own["points"] and (unit["name"], unit.get("points")) == (own["name"], own["points"]):
            size: int = sum(weapon.get("models", 1) for weapon in unit["weapons"])
            return size if size != models else None
    return None


def _answers(question: Question) -> list[Answer] | Problem:
    planned = []
    for sheet in question.loadouts:
        try:
            own = fields.read(sheet.fields, sheet.values)
            attack = question.ruleset.attack(question.asked_of(sheet))
        except BadInput as error:
            in_situation = error.field == "situation"
            places = {"": question.situation if in_situation else sheet, "target": question.target}
            return Problem.of(error, places)
        planned.append((sheet, own, attack))
    every = heavy.answer(question.address(), lambda: [attack.odds() for *_, attack in planned])
    answers = []
    for (sheet, own, attack), odds, colour in zip(planned, every, display.COLOURS, strict=False):
        carried: Counter[str] = Counter()
        for volley in attack.volleys:
            carried[volley.name] += volley.models
        name = ", ".join(f"{models} × {weapon}" for weapon, models in carried.items())
        if own["name"] and not sheet.presets:
            name = own["name"]
        priced_for = _priced_for(sheet, own, carried.total())
        answers.append(Answer(sheet.prefix, name, colour, own["points"], attack, odds, priced_for))
    return answers


def _comparison(answers: list[Answer]) -> dict[str, Any]:
    figures = [answer.figures() for answer in answers]
    labels = dict.fromkeys(label for each in figures for label in each)
    exactly = [(each.name, each.odds.slain) for each in answers]
    at_least = [(each.name, each.odds.at_least) for each in answers]
    numbers = display.visible([each.odds.slain for each in answers])
    columns = [spread for pair in zip(exactly, at_least, strict=True) for _, spread in pair]
    return {
        "answers": answers,
        "unpriced": not all(answer.points for answer in answers),
        "figures": [(label, [each.get(label, "–") for each in figures]) for label in labels],
        "exactly": display.chart(
            "The chance of exactly this many slain", "Models slain", numbers, exactly
        ),
        "at_least": display.chart(
            "The chance of at least this many slain", "Models slain", numbers, at_least
        ),
        "table": [(n, [percent(column[n]) for column in columns]) for n in numbers],
    }


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = pages.find(slug)
    fielded = Fielded.asked_for(request, ruleset)
    question = Question.typed(ruleset, request.GET, fielded)
    action = pages.action(request)
    question.edit(*action)
    rolled, seed = request.GET.get("roll", ""), request.GET.get("seed", "")[:20]
    if action.verb == "roll":
        rolled, seed = action.prefix, secrets.token_hex(4)
    context: dict[str, Any] = {"ruleset": ruleset, "tab": "attack", "question": question}
    context |= {
        "loadouts": [*zip(question.loadouts, display.COLOURS, strict=False)],
        "comparing": len(question.loadouts) > 1,
        "limits": limits,
        "leaves_out": [*ruleset.attacks_leave_out, *LEAVES_OUT],
        "fielded": fielded,
    }
    try:
        answers = _answers(question)
    except heavy.Busy:
        answers = []
    if not answers:
        context["busy"] = True
    elif isinstance(answers, Problem):
        context["problem"] = answers
    else:
        context |= _comparison(answers)
        for answer in answers:
            if answer.letter == rolled:
                context["rolled"] = shown(answer.name, answer.attack, Random(seed))
                context["rolled_letter"] = rolled
    address = question.address(roll=rolled[:1], seed=seed)
    return pages.respond(request, "odds/attack.html", address, context)
