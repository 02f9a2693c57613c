"""Exact dice math for tabletop rule sets. docs/dice.md describes what is offered."""

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from rulesets.core.dice import Dice
from rulesets.core.errors import BadInput
from rulesets.core.fields import as_table, choice, read_field
from rulesets.core.ruleset import RuleSet

__all__ = ["DEFAULT", "RULESETS", "BadInput", "Dice", "RuleSet", "answer", "get"]

DEFAULT = "magranax"


def _discover() -> dict[str, RuleSet]:
    names = [module.name for module in pkgutil.iter_modules(__path__) if module.name != "core"]
    found: list[RuleSet] = [import_module(f"{__name__}.{name}").RULESET for name in names]
    found.sort(key=lambda ruleset: (ruleset.slug != DEFAULT, ruleset.name))
    return {ruleset.slug: ruleset for ruleset in found}


RULESETS: Mapping[str, RuleSet] = _discover()
_RULESET = choice("ruleset", "Rule set", {slug: each.name for slug, each in RULESETS.items()})


def get(slug: object) -> RuleSet:
    return RULESETS[read_field(_RULESET, slug)]


def answer(question: object) -> dict[str, Any]:
    """Answer a question that names its rule set. Both are plain data, as in JSON."""
    asked = dict(as_table(question, "question"))
    asked.pop("about", None)
    ruleset = get(asked.pop("ruleset", None))
    if "test" in asked:
        return ruleset.test(asked.pop("test"), asked).as_data()
    if "unit" in asked:
        return ruleset.build(asked.pop("unit"), asked).as_data()
    if "sides" in asked:
        return ruleset.fight(asked).as_data()
    return ruleset.odds(asked).as_data()
