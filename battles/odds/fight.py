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
from rulesets.core.ruleset import Profile, side_names

from . import display, heavy, pages, sheets
from .fielded import Fielded
from .problem import Problem
from .sheets import Sheet

TITLES = {"a": "First side", "b": "Second side"}


def _of_kind(ruleset: RuleSet, profile: Profile | None, melee: bool) -> Profile | None:
    """The profile without the rule set's weapons of the other kind."""
    if profile is None:
        return None
    other = {slug for slug in ruleset.weapon.presets if (slug in ruleset.melee_weapons) != melee}
    return replace(profile, presets={s: p for s, p in profile.presets.items() if s not in other})


def _guns_following(side: Values) -> Values:
    """If every model has a gun, the first goes to "the rest", and so follows the side's size."""
    guns, weapons = (
        sum(each.get("models", 1) for each in side.get(key, ())) for key in ("guns", "weapons")
    )
    if not guns or guns != weapons:
        return side
    first, *others = side["guns"]
    return side | {"guns": [first | {"models": None}, *others]}


def _sides(ruleset: RuleSet, fielded: Fielded | None = None) -> list[Sheet]:
    rules = ruleset.fights
    assert rules
    weapon, gun = _of_kind(ruleset, rules.weapon, True), _of_kind(ruleset, rules.gun, False)
    units = [fielded.own.sides, fielded.enemy.sides] if fielded else [{}, {}]
    sides = []
    for index, (prefix, title) in enumerate(TITLES.items()):
        presets = {**units[index], **units[1 - index], **rules.side.presets}
        presets = {slug: _guns_following(each) for slug, each in presets.items()}
        side = Sheet(prefix, title, rules.side.fields, {}, presets, weapon)
        if gun:
            side.guns = Sheet(f"{prefix}g", title, [], {}, {}, gun, noun="gun", fewest=0)
        opening = next(iter(units[index].values()), rules.example["sides"][index])
        sides.append(side.fill(_guns_following(opening)))
    return sides


def address(ruleset: RuleSet, first: Values) -> str:
    """The address of a fight between `first` and the second side of the rule set's example."""
    sides = _sides(ruleset)
    sides[0].fill(_guns_following(first))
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
    for name, broken in zip(names, odds.broken, strict=True):
        if broken:
            facts.append((f"{name}: chance of fleeing", percent(broken)))
    if (fighting := odds.unfinished - odds.got_away) > 1e-9:
        facts.append((f"Still fighting after round {len(odds.endings)}", percent(fighting)))
    shown = [(outcomes[n], percent(chances[n]), display.COLOURS[n]) for n in range(count)]
    return {
        "odds": odds,
        "outcomes": shown,
        "got_away": odds.got_away and percent(odds.got_away),
        "facts": facts,
        "chart": display.chart("The chance of each ending, by round", "Round", rounds, spreads),
        "table": [(n, [percent(chance) for chance in by_round[n, :count]]) for n in rounds],
    }


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = pages.find(slug)
    if not ruleset.fights:
        raise Http404("This rule set has no fights over several rounds.")
    fielded = Fielded.asked_for(request, ruleset)
    sides = _sides(ruleset, fielded)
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
        "fielded": fielded,
    }
    here = sheets.address(request.path, [*sides, options])
    question = options.values | {"sides": [side.question for side in sides]}
    try:
        odds = heavy.answer(here, lambda: ruleset.fight(question))
    except heavy.Busy:
        context["busy"] = True
    except BadInput as error:
        places = {"": options, "sides[0]": sides[0], "sides[1]": sides[1]}
        context["problem"] = Problem.of(error, places)
    else:
        context |= _result(odds, side_names([side.values for side in sides]))
    return pages.respond(request, "odds/fight.html", here, context)
