"""The unit builders. With `roster=<campaign>/<owner>` they offer to add the unit there."""

import re
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import rulesets
from campaign.engine.state.factions import Species
from rulesets.core.ruleset import ROLES, Unit

from . import fight, pages, recipes, sheets
from .problem import Problem
from .question import Question
from .sheets import Sheet


def _roster(request: HttpRequest) -> str:
    roster = request.GET.get("roster", "")
    return roster if re.fullmatch(r"[-\w]{1,100}/\d{1,9}(-\d{1,9})?", roster, re.ASCII) else ""


def roster_query(request: HttpRequest) -> str:
    """What a link needs at its end to keep building for the same roster."""
    return f"?roster={roster}" if (roster := _roster(request)) else ""


def _links(ruleset: rulesets.RuleSet, unit: Unit, recipe: str) -> list[tuple[str, str]]:
    links = [
        (f"Its {kind} odds", Question.of(ruleset, attack | {"recipe": recipe}).address())
        for kind, attack in unit.attacks.items()
    ]
    if unit.target:
        links.append(("As a target", Question.of(ruleset, {"target": unit.target}).address()))
    if unit.side and ruleset.fights:
        links.append(("In a fight", fight.address(ruleset, unit.side)))
    return links


@require_safe
def index(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = pages.find(slug)
    others = [each for each in rulesets.RULESETS.values() if each.builders]
    context = {"ruleset": ruleset, "tab": "build", "roster_query": roster_query(request)}
    # A campaign has the default rule set unless it chose one, and its players may want any.
    listed = [ruleset] if ruleset.builders and slug != rulesets.DEFAULT else others
    return render(request, "odds/builders.html", context | {"listed": listed})


@require_safe
def page(request: HttpRequest, slug: str, unit: str) -> HttpResponse:
    ruleset, roster = pages.find(slug), _roster(request)
    builder = next((each for each in ruleset.builders if each.slug == unit), None)
    if builder is None:
        raise Http404("There is no such unit.")
    sheet = Sheet("", "", builder.fields, {}).read(request.GET)
    context: dict[str, Any] = {"ruleset": ruleset, "tab": "build", "builder": builder}
    context |= {"sheet": sheet, "roster": roster, "roster_query": roster_query(request)}
    try:
        built = ruleset.build(unit, sheet.values)
    except rulesets.BadInput as error:
        context["problem"] = Problem.of(error, {"": sheet})
    else:
        recipe = recipes.of(ruleset, unit, sheet)
        links = _links(ruleset, built, recipe)
        context |= {"unit": built, "role": ROLES[built.role], "links": links}
        if roster:
            priced = {key: getattr(built, key) for key in ("name", "role", "models", "points")}
            priced["equipment"] = "\n".join(f"{label}: {text}" for label, text in built.details)
            priced["recipe"] = recipe
            if built.vehicle or "daemon" in (built.target or {}).get("rules", ()):
                priced["species"] = Species.SOULLESS
            context |= {"army": roster.split("/"), "priced": urlencode(priced)}
    here = sheets.address(request.path, [sheet], roster=roster)
    return pages.respond(request, "odds/builder.html", here, context)
