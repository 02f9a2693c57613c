"""Warp spiders cost double under the campaign's own table rules, which no army book knows."""

import re

from django import forms

from campaign.models import Campaign
from rulesets.magranax import RULESET
from rulesets.magranax.builders import WARP_SPIDERS_COST

from .files.army_list import MAX_POINTS

BUILDER = f"{RULESET.slug}/warp-spiders?"  # how the recipe begins, if the builder doubled them
DOUBLE = "double"


def cost_double(campaign: Campaign, name: str) -> bool:
    return campaign.ruleset == RULESET.slug and bool(re.search(r"warp\W*spider", name, re.I))


def doubled(points: int) -> int:
    return min(points * WARP_SPIDERS_COST, MAX_POINTS)


def question(initial: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Warp spiders cost twice their usual points in this campaign",
        choices=[(DOUBLE, "Double the points for me"), ("keep", "The points are already doubled")],
        initial=initial,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose whether to double the points of the warp spiders."},
    )
