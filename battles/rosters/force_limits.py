"""Units of which their game allows a force only so many, such as two Ra'zac."""

from collections import Counter
from collections.abc import Sequence

from battles.models import Fielding
from rulesets import RULESETS

_LIMITED = {
    f"{slug}/{builder.slug}": (builder.name, builder.most_in_a_force)
    for slug, ruleset in RULESETS.items()
    for builder in ruleset.builders
    if builder.most_in_a_force
}


def warnings(fieldings: Sequence[Fielding]) -> list[str]:
    models: Counter[str] = Counter()
    for fielding in fieldings:
        models[fielding.unit.recipe.partition("?")[0]] += fielding.fielded
    return [
        f"{name}: {models[builder]} models picked, and the game allows a force {most}."
        for builder, (name, most) in _LIMITED.items()
        if models[builder] > most
    ]
