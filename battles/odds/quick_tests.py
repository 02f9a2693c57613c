"""The quick tests' page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.web.charts import percent
from rulesets import BadInput
from rulesets.core.chance import mean
from rulesets.core.ruleset import Result

from . import display, pages, sheets
from .problem import Problem
from .sheets import Sheet


def _fact(value: object) -> tuple[object, bool]:
    """The value in words, and whether it is a list."""
    if isinstance(value, bool):
        return "Yes" if value else "No", False
    return value, isinstance(value, list)


def _result(result: Result) -> dict[str, Any]:
    context: dict[str, Any] = {
        "chances": [
            (display.label(key), percent(chance)) for key, chance in result.chances.items()
        ],
        "facts": [(display.label(key), *_fact(value)) for key, value in result.facts.items()],
    }
    title, spread = result.spread_of, result.spread
    if title and spread is not None:
        numbers = display.visible([spread])
        context["chart"] = display.chart(title, title, numbers, [(title, spread)])
        context["facts"].append((f"{title}, on average", f"{mean(spread):.1f}", False))
        context["table"] = [(n, [percent(spread[n])]) for n in numbers]
        context["columns"] = [title, "Chance"]
    return context


@require_safe
def page(request: HttpRequest, slug: str, test: str | None = None) -> HttpResponse:
    ruleset = pages.find(slug)
    chosen = next((each for each in ruleset.tests if test in (None, each.slug)), None)
    if chosen is None:
        raise Http404("There is no such test.")
    sheet = Sheet("", "", chosen.fields, {}).read(request.GET)
    context: dict[str, Any] = {"ruleset": ruleset, "tab": "tests", "test": chosen, "sheet": sheet}
    try:
        context |= _result(ruleset.test(chosen.slug, sheet.values))
    except BadInput as error:
        context["problem"] = Problem.of(error, {"": sheet})
    return pages.respond(request, "odds/test.html", sheets.address(request.path, [sheet]), context)
