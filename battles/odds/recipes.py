"""How a unit was built, as text: `vengis-9/bloodclaws?models=7&leader_melee=power-fist`.

A roster keeps this in place of the unit's stats, which therefore follow any mended rule.
"""

from urllib.parse import urlencode

from django.http import QueryDict

import rulesets
from rulesets import BadInput, RuleSet
from rulesets.core.ruleset import Unit

from .sheets import Sheet

LONGEST = 1000


def of(ruleset: RuleSet, builder: str, sheet: Sheet) -> str:
    query = urlencode([pair for pair in sheet.parameters() if pair[0] != "name"])
    recipe = f"{ruleset.slug}/{builder}?{query}"
    return recipe if len(recipe) <= LONGEST else ""


def ruleset_of(recipe: str) -> RuleSet | None:
    return rulesets.RULESETS.get(recipe.partition("/")[0])


def parts(recipe: str) -> tuple[str, QueryDict]:
    """The builder's slug, and what was entered in it."""
    slug, _, query = recipe.partition("/")[2].partition("?")
    return slug, QueryDict(query)


def build(recipe: str, ruleset: RuleSet | None = None) -> Unit | None:
    """The unit, or None if the recipe makes none. Another edition may build it, as `ruleset`."""
    own = ruleset_of(recipe)
    if own is None or len(recipe) > LONGEST:
        return None
    slug, query = parts(recipe)
    ruleset = ruleset or own
    builder = next((each for each in ruleset.builders if each.slug == slug), None)
    if builder is None or not any(each.fields == builder.fields for each in own.builders):
        return None
    try:
        return ruleset.build(slug, Sheet("", "", builder.fields, {}).read(query).values)
    except BadInput:
        return None
