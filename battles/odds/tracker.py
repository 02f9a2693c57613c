"""The Eragorn tracker. The server draws an empty page, and the phone keeps the game."""

import json
from typing import NamedTuple
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from battles.rosters.muster import Muster
from campaign.models import Attack
from rulesets import eragorn
from rulesets.core.fields import Values
from rulesets.eragorn.builders import UNITS, equipped

from . import recipes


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


class Link(NamedTuple):
    address: str
    left_out: list[str]  # the names of the fielded units that no Eragorn builder made


def link(battle: Attack, muster: Muster | None) -> Link:
    """The units follow the #, so a battle's saved page can start the tracker with no connection."""
    units, left_out = [], []
    for side in muster.sides if muster else ():
        for fielding in side.fieldings:
            unit = fielding.unit
            if not recipes.build(unit.recipe, eragorn.RULESET):
                left_out.append(unit.name)
                continue
            kind, query = recipes.parts(unit.recipe)
            units.append(
                {
                    "key": f"unit {side.index} {unit.number}",
                    "kind": kind,
                    "name": unit.name,
                    "side": side.army.name,
                    "count": fielding.fielded,
                    "options": query.getlist("options"),
                }
            )
    game = {"title": f"{battle.campaign.name}, battle {battle.number}", "units": units}
    query_string = f"game={battle.campaign.slug}/{battle.number}"
    return Link(f"{reverse('odds-tracker')}?{query_string}#{quote(json.dumps(game))}", left_out)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {"ruleset": eragorn.RULESET, "tab": "tracker", "kinds": KINDS}
    return render(request, "odds/tracker.html", context | {"die": range(1, 7)})
