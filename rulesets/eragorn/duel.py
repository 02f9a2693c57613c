"""A duel to the death, with exhaustion running down."""

import numpy as np

from rulesets.core import classic, fields
from rulesets.core.allocation import Target, Volley
from rulesets.core.dice import Dice
from rulesets.core.fields import Values
from rulesets.core.fight import SIDES, FightOdds
from rulesets.core.moves import one_model
from rulesets.core.ruleset import FightRules, Profile
from rulesets.core.work import Work
from rulesets.eragorn import attack, profiles

LEAVES_OUT = (
    "Morale: neither duellist wavers or flees.",
    "Magic, resting, special moves and anyone else joining in.",
    "Blows at a horse.",
    "Exhaustion borrowed from a horse or from Saphira, unless you add it to the duellist's own.",
)


def wins_fight(own: int, enemy: int) -> float:
    """The chance of the higher die, with `own` dice against `enemy`. A tie is a roll-off."""
    if not own or not enemy:
        return float(own > 0)

    def highest(dice: int, face: int) -> float:
        return (face / 6) ** dice - ((face - 1) / 6) ** dice

    return sum(
        highest(own, face) * (((face - 1) / 6) ** enemy + highest(enemy, face) / 2)
        for face in range(1, 7)
    )


def _odds(sides: list[Values], options: Values) -> FightOdds:
    models = [Target(1, side["wounds"]) for side in sides]
    blows, steps = [], []
    for side, enemy, struck in zip(sides, sides[::-1], models[::-1], strict=True):
        bonus = attack.wound_bonus(side["rules"], enemy["rules"])
        blow, wounds = attack.wounding(side["strength"], enemy["defence"], bonus)
        volley = Volley(side["name"], 1, Dice(side["attacks"]), blow)
        blows.append(one_model(struck, volley, Work()).whole())
        chance = wins_fight(side["attacks"], enemy["attacks"])
        wins = f"Wins {chance:.0%} of rounds: {side['attacks']} dice against {enemy['attacks']}"
        steps.append((side["name"], [wins, wounds]))
    # An ambusher's first round is free, which is the same as having one more point.
    lasts = [
        side["exhaustion"] + (options["ambusher"] == name)
        for side, name in zip(sides, SIDES, strict=True)
    ]
    for (_, lines), rounds in zip(steps, lasts, strict=True):
        lines.append(f"Can fight {rounds} rounds before exhaustion")

    both = np.outer(models[0].unharmed(), models[1].unharmed())
    endings: list[list[float]] = []
    for fought in range(max(*lasts, 1)):
        first, second = (
            side["attacks"] if fought < rounds else 0
            for side, rounds in zip(sides, lasts, strict=True)
        )
        if not first and not second:
            break
        wins_first = wins_fight(first, second)
        both = wins_first * both @ blows[0] + (1 - wins_first) * blows[1].T @ both
        endings.append([both[:, -1].sum(), both[-1].sum(), 0.0])
        both[:, -1] = both[-1] = 0.0
    table = np.array(endings or [[0.0, 0.0, 0.0]])
    table[-1, 2] = both.sum()
    first_dies, second_dies = table[:, 1].sum(), table[:, 0].sum()
    slain = np.array([1 - first_dies, first_dies]), np.array([1 - second_dies, second_dies])
    return FightOdds(table, slain, steps, LEAVES_OUT)


_DUELLISTS = {slug: profiles.as_duellist(each) for slug, each in profiles.PROFILES.items()}
RULES = FightRules(
    side=Profile(
        [
            classic.NAME,
            fields.number("attacks", "Attacks", 0, 20, 1),
            attack.STRENGTH,
            attack.DEFENCE,
            fields.number("wounds", "Wounds", 1, 50, 1),
            fields.number("exhaustion", "Exhaustion", 0, 500),
            fields.flags("rules", "Rules", attack.STRIKING | attack.STRUCK),
        ],
        _DUELLISTS,
    ),
    options=[fields.choice("ambusher", "Who ambushes", {"neither": "Neither"} | SIDES, "neither")],
    odds=_odds,
    example={"sides": [_DUELLISTS["brom"], _DUELLISTS["razac"]]},
)
