"""Edition 9's melee, in which Leadership may decide who strikes first after the charge."""

from dataclasses import replace

from rulesets import vengis_9
from rulesets.core import classic, fields
from rulesets.core.fields import Values
from rulesets.core.fight import CHARGER, ROUNDS, SIDES, FightOdds
from rulesets.core.ruleset import Builder, Profile, Unit
from rulesets.vengis_9 import fight, profiles

ORDERS = {"player": "Player 1 strikes first", "leadership": "Higher Leadership first"}


def _odds(sides: list[Values], options: Values) -> FightOdds:
    first, second = (side["leadership"] for side in sides)
    if options["order"] == "leadership" and first != second:
        return fight.odds(sides, options, int(second > first), "with the higher Leadership")
    return fight.odds(sides, options, list(SIDES).index(options["active"]), "as player 1")


def _with_leadership(builder: Builder) -> Builder:
    def build(values: Values) -> Unit:
        unit = builder.build(values)
        assert unit.side and unit.target
        return replace(unit, side=unit.side | {"leadership": unit.target["leadership"]})

    return replace(builder, build=build)


BUILDERS = [_with_leadership(each) for each in vengis_9.RULESET.builders]
_SIDES = {
    slug: side | {"leadership": profiles.TARGET.presets[slug]["leadership"]}
    for slug, side in fight.RULES.side.presets.items()
}
RULES = replace(
    fight.RULES,
    side=Profile([classic.NAME, *profiles.DEFENCE, classic.LEADERSHIP, profiles.RULES], _SIDES),
    options=[
        CHARGER,
        fields.choice("active", "Player 1", SIDES, "first"),
        fields.choice("order", "Rounds without a charge", ORDERS, "player"),
        fight.FIRE,
        ROUNDS,
        fight.SITUATION,
    ],
    odds=_odds,
    example={"sides": [_SIDES["bloodclaws"], _SIDES["fire-dragons"]]},
)
