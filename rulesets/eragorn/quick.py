import numpy as np

from rulesets.core import fields
from rulesets.core.chance import d6, two_d6_at_most
from rulesets.core.dice import D6
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.ruleset import QuickTest, Result
from rulesets.eragorn import attack
from rulesets.eragorn.duel import wins_fight
from rulesets.eragorn.profiles import SPELLS


def _fight(values: Values) -> Result:
    own, enemy = values["attacks"], values["enemy_attacks"]
    return Result({"wins": wins_fight(own, enemy), "loses": wins_fight(enemy, own)})


def _morale(values: Values) -> Result:
    steady, stays = (two_d6_at_most(n - values["wounds"]) for n in attack.morale_limits(values))
    if "fearless" in values["rules"]:
        steady = stays = 1.0
    return Result({"steady": steady, "wavers": stays - steady, "flees": 1 - stays})


def _spell(values: Values) -> Result:
    spell, distance = SPELLS[values["spell"]], values["distance"]
    if values["level"] < spell["level"]:
        raise BadInput("level", f"is too low: {spell['name']} needs level {spell['level']}")
    if distance > spell.get("range", distance):
        raise BadInput("distance", f"is beyond {spell['name']}'s range of {spell['range']}\"")
    cost = spell["cost"] + (distance if spell["shot"] else 0)
    left = values["exhaustion"] - cost
    facts = {"cost": cost, "exhaustion-left": max(left, 0), "kills-the-caster": left < 0}
    return Result({"cast": d6(spell["needs"])}, facts | {"effect": spell["effect"]})


def _rest(values: Values) -> Result:
    dozes = 0.0 if "storyteller" in values["rules"] else 1 / 6
    turns = values["turns"]
    awake, regained = np.ones(1), np.zeros(6 * turns + 1)
    for _ in range(turns):
        awake = np.convolve(awake, D6.chances())
        regained[: len(awake)] += awake * dozes
        awake = awake * (1 - dozes)
    asleep = 1 - (1 - dozes) ** turns
    return Result(
        {"falls-asleep": asleep}, spread=regained + awake, spread_of="Exhaustion regained"
    )


def _mishaps(values: Values) -> Result:
    times = values["times"]
    return Result({"priest-falls": 1 - d6(4) ** times, "wings-fail": 1 - d6(2) ** times})


TESTS = [
    QuickTest(
        "fight",
        "Who wins a fight",
        "Each rolls a die for each attack. The highest die wins, and a tie is a roll-off.",
        [
            fields.number("attacks", "Attacks", 0, 20, 2),
            fields.number("enemy_attacks", "Enemy's attacks", 0, 20, 1),
        ],
        _fight,
    ),
    QuickTest(
        "morale",
        "Morale",
        "2D6 plus the wounds just suffered. From the first limit to the second, the model wavers.",
        [
            *attack.LIMITS,
            fields.number("wounds", "Wounds suffered", 0, 20, 1),
            fields.flags("rules", "Rules", attack.NERVES),
        ],
        _morale,
    ),
    QuickTest(
        "spell",
        "Cast a spell",
        "Pay the cost, and 1 more an inch for a spell that is a shot. Then roll its number.",
        [
            fields.choice("spell", "Spell", {s: e["name"] for s, e in SPELLS.items()}, "brsingir"),
            fields.number("distance", "Inches away", 0, 120, 6),
            fields.number("level", "Magic level", 0, 3, 3),
            fields.number("exhaustion", "Exhaustion left", 0, 500, 25),
        ],
        _spell,
    ),
    QuickTest(
        "rest",
        "Resting",
        "Each turn of rest gives back D6 exhaustion. On a 1 on another die the model falls asleep.",
        [
            fields.number("turns", "Turns", 1, 20, 1),
            fields.flags("rules", "Rules", {"storyteller": "Eragorn and Brom together"}),
        ],
        _rest,
    ),
    QuickTest(
        "mishaps",
        "Priests and wings",
        "A priest who moves falls on 1–3. Each time Saphira's wings are hurt, they fail on a 1.",
        [fields.number("times", "Times", 1, 20, 1)],
        _mishaps,
    ),
]
