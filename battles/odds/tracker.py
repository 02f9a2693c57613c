"""The Eragorn tracker. The server draws an empty page, and the phone keeps the game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulesets import eragorn
from rulesets.core.fields import Values
from rulesets.eragorn.builders import UNITS, equipped


def _kind(slug: str) -> Values:
    """What the tracker needs to know of a builder's models."""
    unit = UNITS[slug]
    offered = unit.get("options", [])
    model = equipped(slug, frozenset())
    return {key: model.get(key) for key in ("name", "wounds", "exhaustion", "arrows", "most")} | {
        "unit": unit["name"],
        "short": model["name"].split()[0],
        "shoots": "shoots" in model,
        "casts": "spells" in model,
        "options": [option for option in ("bow", "horse") if option in offered],
    }


KINDS = {slug: _kind(slug) for slug in UNITS}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {"ruleset": eragorn.RULESET, "tab": "tracker", "kinds": KINDS}
    return render(request, "odds/tracker.html", context | {"die": range(1, 7)})
