"""The fight page: two sides in melee over several rounds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.web.charts import percent
from rulesets import BadInput, RuleSet
from rulesets.core.chance import mean
from rulesets.core.fields import Values
from rulesets.core.fight import FightOdds

from . import display, pages, sheets
from .problem import Problem
from .sheets import Sheet

TITLES = {"a": "First side", "b": "Second side"}


def _sides(ruleset: RuleSet) -> list[Sheet]:
    rules = ruleset.fights
    assert rules
    weapon = rules.weapon
    if weapon:
        weapon = replace(weapon, presets={s: weapon.presets[s] for s in ruleset.melee_weapons})
    return [
        Sheet(prefix, title, rules.side.fields, {}, rules.side.presets, weapon).fill(example)
        for (prefix, title), example in zip(TITLES.items(), rules.example["sides"], strict=True)
    ]


def address(ruleset: RuleSet, first: Values) -> str:
    """The address of a fight between `first` and the second side of the rule set's example."""
    sides = _sides(ruleset)
    sides[0].fill(first)
    return sheets.address(reverse("odds-fight", args=[ruleset.slug]), sides)


def _result(odds: FightOdds, names: Sequence[str]) -> dict[str, Any]:
    outcomes = [f"{names[0]} to win", f"{names[1]} to win", "A draw"]
    chances = [*odds.wins, odds.draw]
    count = 3 if odds.draw > 1e-9 else 2
    by_round = np.vstack([np.zeros(3), odds.endings])
    rounds = range(1, max(display.visible([by_round.sum(axis=1)]).stop, 2))
    spreads = [(outcomes[index], by_round[:, index]) for index in range(count)]
    facts = [
        (f"{name}: mean losses", f"{mean(s):.2f}")
        for name, s in zip(names, odds.slain, strict=True)
        if len(s) > 2
    ]
    if odds.mean_rounds:
        facts.insert(0, ("Mean rounds, when it ends", f"{odds.mean_rounds:.1f}"))
    if odds.unfinished:
        facts.append((f"Still fighting after round {len(odds.endings)}", percent(odds.unfinished)))
    return {
        "odds": odds,
        "outcomes": [(outcomes[n], percent(chances[n]), display.COLOURS[n]) for n in range(count)],
        "facts": facts,
        "chart": display.chart("The chance of each ending, by round", "Round", rounds, spreads),
        "table": [(n, [percent(chance) for chance in by_round[n, :count]]) for n in rounds],
    }


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = pages.find(slug)
    if not ruleset.fights:
        raise Http404("This rule set has no fights over several rounds.")
    sides = _sides(ruleset)
    options = Sheet("", "", ruleset.fights.options, {}).read(request.GET)
    for side in sides:
        if sheets.asked(request.GET, TITLES):
            side.fill({}).read(request.GET)
        side.edit(*pages.action(request))
    context: dict[str, Any] = {
        "ruleset": ruleset,
        "tab": "fight",
        "sides": sides,
        "options": options,
    }
    try:
        odds = ruleset.fight(options.values | {"sides": [side.question for side in sides]})
    except BadInput as error:
        places = {"": options, "sides[0]": sides[0], "sides[1]": sides[1]}
        context["problem"] = Problem.of(error, places)
    else:
        context |= _result(odds, [side.values.get("name") or side.title for side in sides])
    here = sheets.address(request.path, [*sides, options])
    return pages.respond(request, "odds/fight.html", here, context)
