"""The classic melee, which the chargers may fight as a hit and run."""

import numpy as np

from rulesets.core import classic, classic_fight, fields
from rulesets.core.allocation import Volley
from rulesets.core.chance import two_d6_at_most
from rulesets.core.classic_fight import ClassicFight, defaults, some_of
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.fight import FightOdds, Getaway, guns_of
from rulesets.core.ruleset import FightRules, Profile
from rulesets.core.steps import REROLLS
from rulesets.magranax import attack

LEAVES_OUT = ("Look out, sir rolls, which the odds of an attack include.",)
SHOTS_LEAVE_OUT = "Cover against the shots that follow a hit and run."

_STATS = ("name", "models", "attacks", "strength", "save_modifier", "damage", "user_strength")
WEAPON = Profile(
    [
        *some_of(attack.WEAPON.fields, *_STATS),
        fields.flags("rules", "Rules", classic_fight.STRIKES_LAST | REROLLS),
    ]
)
SIDE = Profile(
    [
        *classic_fight.STATS,
        classic.SAVE,
        fields.flags("rules", "Rules", {"fearless": "Never tests morale"}),
    ]
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {"hit-and-run": "The chargers hit and run", "short-range": "They then shoot at short range"},
)


def _volley(weapon: Values, enemy: Values, situation: frozenset[str] | None = None) -> Volley:
    weapon, enemy = defaults(attack.WEAPON.fields) | weapon, defaults(attack.TARGET.fields) | enemy
    return attack.volley(weapon, enemy, situation or frozenset({"melee"}))


def _hit_and_run(melee: ClassicFight) -> Getaway:
    if melee.charger is None:
        raise BadInput("charger", "must be one of the sides, for a hit and run")
    side, enemy = melee.sides[melee.charger], melee.sides[1 - melee.charger]
    lines = [
        f"After round 1, {side['name']}: away on 2D6 of {side['leadership']} or less, −1 for each"
        " of their models that fell",
        "If they get away, neither side tests morale. If not, the fight goes on as usual",
    ]
    melee.notes.append(("Hit and run", lines))
    shots = []
    for gun in guns_of(side):
        made = _volley(gun, enemy, melee.options["situation"])
        shots += [made] * made.models
        heading = f"{side['name']}: {made.models} × {made.name}, once away"
        melee.notes.append((heading, made.steps))
    tests = [side["leadership"] - fallen for fallen in melee.units[melee.charger].slain]
    return Getaway(melee.charger, np.array([two_d6_at_most(most) for most in tests]), shots)


def _odds(sides: list[Values], options: Values) -> FightOdds:
    melee = ClassicFight(sides, options, _volley)
    if "hit-and-run" not in options["situation"]:
        return melee.odds(LEAVES_OUT)
    return melee.odds([SHOTS_LEAVE_OUT, *LEAVES_OUT], getaway=_hit_and_run(melee))


RULES = FightRules(
    side=SIDE,
    weapon=WEAPON,
    gun=attack.WEAPON.for_guns(),
    guns_for="shooting after a hit and run",
    options=[*classic_fight.OPTIONS, SITUATION],
    odds=_odds,
    example=attack.DATA["fight_example"],
)
