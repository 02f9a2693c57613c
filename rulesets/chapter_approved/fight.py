"""The classic melee, with cover, frag grenades and power fists deciding who strikes first."""

from rulesets.chapter_approved import attack
from rulesets.core import classic_fight, fields
from rulesets.core.allocation import Volley
from rulesets.core.classic_fight import ClassicFight, defaults, some_of
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.fight import FightOdds
from rulesets.core.ruleset import FightRules, Profile
from rulesets.core.steps import REROLLS

LEAVES_OUT = ("Sweeping advances, and attacks that pick out one model.",)
FROM_COVER = 10  # the Initiative of a unit that is charged in cover
LOSES_A_ROLL_OFF = 15 / 36

WEAPON = Profile(
    [
        *some_of(attack.WEAPON.fields, "name", "models", "attacks", "strength", "user_strength"),
        fields.flags(
            "rules",
            "Rules",
            {"no-armour-save": "Allows no armour save"} | classic_fight.STRIKES_LAST | REROLLS,
        ),
    ],
    attack.DATA["melee"],
)
SIDE = Profile(
    [
        *classic_fight.STATS,
        *some_of(attack.TARGET.fields, "save", "invulnerable", "toughness_bonus"),
        fields.flags(
            "rules",
            "Rules",
            attack.TARGET_RULES | {"in-cover": "In cover", "frag-grenades": "Frag grenades"},
        ),
    ]
)


def _volley(weapon: Values, enemy: Values) -> Volley:
    weapon, enemy = defaults(attack.WEAPON.fields) | weapon, defaults(attack.TARGET.fields) | enemy
    return attack.volley(weapon, enemy, frozenset({"melee"}))


def _charge_into_cover(melee: ClassicFight, charger: int) -> None:
    chargers, sheltered = melee.sides[charger], melee.sides[1 - charger]
    melee.opening[1 - charger] = FROM_COVER
    lines = [f"{sheltered['name']}: Initiative {FROM_COVER} in round 1, when charged in cover"]
    if "frag-grenades" in chargers["rules"]:
        melee.opening[charger] = FROM_COVER
        lines.append(f"{chargers['name']}: the same, with frag grenades")
    melee.notes.append(("Cover", lines))


def _odds(sides: list[Values], options: Values) -> FightOdds:
    for side in sides:
        if side["rules"] >= {"terminator-armour", "frag-grenades"}:
            raise BadInput(f"{side['place']}.rules", "give Terminators grenades, which they lack")
    melee = ClassicFight(sides, options, _volley)
    if melee.charger is not None and "in-cover" in sides[1 - melee.charger]["rules"]:
        _charge_into_cover(melee, melee.charger)
    return melee.odds(LEAVES_OUT, LOSES_A_ROLL_OFF)


RULES = FightRules(
    side=SIDE,
    weapon=WEAPON,
    options=classic_fight.OPTIONS,
    odds=_odds,
    example=attack.DATA["fight_example"],
)
