"""The quick tests' page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.odds import pages, sheets
from battles.odds.sheets import Problem, Sheet
from campaign.charts import percent
from rulesets import BadInput
from rulesets.core.chance import mean
from rulesets.core.ruleset import Result


def _fact(value: object) -> tuple[object, bool]:
    """The value in words, and whether it is a list."""
    if isinstance(value, bool):
        return "Yes" if value else "No", False
    return value, isinstance(value, list)


def _result(result: Result) -> dict[str, Any]:
    context: dict[str, Any] = {
        "chances": [(pages.label(key), percent(chance)) for key, chance in result.chances.items()],
        "facts": [(pages.label(key), *_fact(value)) for key, value in result.facts.items()],
    }
    if result.spread:
        title, spread = result.spread
        numbers = pages.visible([spread])
        context["chart"] = pages.chart(title, title, numbers, [(title, spread)])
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
