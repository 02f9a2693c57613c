"""A melee over several rounds: chargers strike first, and after that the active player."""

from rulesets.core import classic, fields, limits
from rulesets.core.errors import BadInput
from rulesets.core.exchange import Strike
from rulesets.core.fields import Values
from rulesets.core.fight import CHARGER, ROUNDS, SIDES, FightOdds, fight, fighting_unit
from rulesets.core.ruleset import FightRules, Profile
from rulesets.vengis_9 import profiles
from rulesets.vengis_9.attack import Shelter, volley
from rulesets.vengis_9.builders import STANDARD

LEAVES_OUT = (
    "Morale, which removes nobody, and falling back.",
    "Overwatch and defensive fire before the charge.",
    "Reach: every model fights. Models are lost in the order that their weapons are listed.",
    "The thunder hammer's rule that those it wounds strike last.",
)


def _odds(sides: list[Values], options: Values) -> FightOdds:
    units = [
        fighting_unit(
            index,
            sum(weapon["models"] for weapon in side["weapons"]),
            side["wounds"],
            side["leader_wounds"],
        )
        for index, side in enumerate(sides)
    ]
    names = list(SIDES)
    active = names.index(options["active"])
    charger = names.index(options["charger"]) if options["charger"] in names else None
    opener = active if charger is None else charger
    order = [
        f"Round 1: {sides[opener]['name']} first, {'active' if charger is None else 'charging'}",
        f"Later rounds: {sides[active]['name']} first, as the active player",
    ]
    steps = [("Order", order)]

    def strike(side: int, opening: bool) -> list[Strike]:
        situation = {"melee"}
        if opening and charger is not None:
            situation.add("charging" if side == charger else "charged")
        models = []
        for weapon in sides[side]["weapons"]:
            if weapon["attacks"].highest > limits.FIGHT_ATTACKS:
                cause = f"can be more than the limit of {limits.FIGHT_ATTACKS} a model in a fight"
                raise BadInput(f"{weapon['place']}.attacks", cause)
            made = volley(weapon, sides[1 - side], frozenset(situation), Shelter())
            models += [made] * made.models
            if opening:
                steps.append((f"{sides[side]['name']}: {made.name}, in round 1", made.steps))
        return [Strike(side, models)]

    first = [strike(opener, True), strike(1 - opener, True)]
    later = [strike(active, False), strike(1 - active, False)]
    return fight(units, first, later, options["rounds"], steps, LEAVES_OUT)


_SIDES = {slug: unit.side for slug, unit in STANDARD.items() if unit.side}
RULES = FightRules(
    side=Profile([classic.NAME, *profiles.DEFENCE, profiles.RULES], _SIDES),
    weapon=profiles.WEAPON,
    options=[CHARGER, fields.choice("active", "Active player", SIDES, "first"), ROUNDS],
    odds=_odds,
    example={"sides": [_SIDES["bloodclaws"], _SIDES["grey-hunters"]]},
)
