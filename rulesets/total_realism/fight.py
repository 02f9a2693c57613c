"""A melee over several rounds: impact hits, Always Strikes First, then Initiative."""

from itertools import groupby
from typing import NamedTuple

from rulesets.core import classic, fields, limits
from rulesets.core.allocation import Volley
from rulesets.core.errors import BadInput
from rulesets.core.exchange import Strike
from rulesets.core.fields import Values
from rulesets.core.fight import (
    CHARGER,
    ROUNDS,
    SIDES,
    FightOdds,
    Round,
    fight,
    fighting_unit,
)
from rulesets.core.ruleset import FightRules, Profile
from rulesets.total_realism import armoury, attack, kit

LEAVES_OUT = (
    "Combat results, break tests and fleeing: both sides fight to the last model.",
    "A spear wall holds until it loses a combat. Here it holds for the first round.",
    "Flanks, characters, shooting before the charge, and the hits that stakes give to mounts.",
    "A rider whose mount is slain keeps his weapon, and a one-use weapon becomes a handweapon.",
)
STATS = [
    fields.number("weapon_skill", "WS", 1, 10, 3),
    fields.number("strength", "Strength", 1, 10, 3),
    fields.number("toughness", "Toughness", 1, 10, 3),
    attack.WOUNDS,
    fields.number("initiative", "Initiative", 1, 10, 3),
    fields.number("attacks", "Attacks", 0, limits.FIGHT_ATTACKS, 1),
]
WIDEST_FRONT = 50
IMPACT, FIRST, ORDINARY = range(3)


class Turn(NamedTuple):
    speed: tuple[int, int]  # the lower goes first
    strike: Strike
    name: str
    volley: Volley


def _turns(sides: list[Values], index: int, situation: frozenset[str]) -> list[Turn]:
    side, enemy = sides[index], sides[1 - index]
    rules = kit.weapon_rules(side)
    broken = side["weapon"] != "lance" and "spear-breaker" in kit.weapon_rules(enemy)
    initiative = side["initiative"] * (2 if "double-initiative" in rules and not broken else 1)
    ranks = 4 if "four-ranks" in rules else 2 if "two-ranks" in rules else 1

    def turn(speed: tuple[int, int], weapon: Values, models: int, mounts: bool = False) -> Turn:
        read = attack.WEAPON.read(weapon, side["place"]) | {"place": side["place"]}
        volley = attack.volley(read, enemy, situation)
        strike = Strike(index, [volley] * min(models, side["models"]), mounts)
        return Turn(speed, strike, f"{side['name']} ({volley.name.lower()})", volley)

    wielder = {"skill": side["weapon_skill"], "user_strength": side["strength"]}
    weapon = armoury.melee_weapon(side["weapon"]) | wielder | {"attacks": side["attacks"]}
    speed = FIRST if "strikes-first" in rules and not broken else ORDINARY
    turns = [turn((speed, -initiative), weapon, side["frontage"] * ranks)]
    mount = armoury.MOUNTS.get(side["mount"])
    if mount and mount["a"]:
        kicks = {"name": mount["name"], "attacks": mount["a"], "skill": mount["ws"]}
        kicks |= {"strength": mount["s"], "charge_bonus": mount.get("charge_bonus")}
        turns.append(turn((ORDINARY, -mount["i"]), kicks, side["frontage"], mounts=True))
    if side["impact_hits"] and "charging" in situation and "stakes" not in enemy["rules"]:
        impact = {"name": "Impact hits", "attacks": side["impact_hits"], "rules": ["automatic"]}
        turns.append(turn((IMPACT, 0), impact | {"strength": kit.impact_strength(side)}, 1))
    return turns


def _order(turns: list[Turn]) -> tuple[Round, list[str]]:
    strikes, lines = [], []
    turns = sorted(turns, key=lambda turn: turn.speed)
    for (kind, initiative), group in groupby(turns, lambda turn: turn.speed):
        tied = list(group)
        strikes.append([turn.strike for turn in tied])
        when = ("on contact", "Always Strikes First", f"Initiative {-initiative}")[kind]
        together = ", together" if len(tied) > 1 else ""
        lines.append(f"{' and '.join(turn.name for turn in tied)}: {when}{together}")
    return strikes, lines


def _after_the_first_round(side: Values) -> Values:
    spent = "one-use" in kit.weapon_rules(side)
    weapon = "handweapon" if spent else side["weapon"]
    return side | {"weapon": weapon, "rules": side["rules"] - {"spear-wall"}}


def _odds(sides: list[Values], options: Values) -> FightOdds:
    units, opening = [], []
    for index, side in enumerate(sides):
        kit.check(side, side["place"])
        if side["impact_hits"] and not kit.impact_strength(side):
            raise BadInput(f"{side['place']}.impact_hits", "need a mount that causes them")
        mount_wounds = kit.mount_wounds(side)
        units.append(fighting_unit(index, side["models"], side["wounds"], None, mount_wounds))
    for index, name in enumerate(SIDES):
        role = {name: "charging", "neither": "first-round"}.get(options["charger"], "charged")
        opening += _turns(sides, index, frozenset({"melee", role}))
    weary = [_after_the_first_round(side) for side in sides]
    first, first_order = _order(opening)
    later, later_order = _order([t for i in (0, 1) for t in _turns(weary, i, frozenset({"melee"}))])
    steps = [("Order in round 1", first_order), ("Order in later rounds", later_order)]
    steps += [(f"{turn.name}, in round 1", turn.volley.steps) for turn in opening]
    return fight(units, first, later, options["rounds"], steps, LEAVES_OUT)


RULES = FightRules(
    side=Profile(
        [
            classic.NAME,
            fields.number("models", "Models", 1, limits.FIGHT_MODELS, 1),
            fields.number("frontage", "In contact", 1, WIDEST_FRONT, 5),
            *STATS,
            fields.number("impact_hits", "Impact hits", 0, 100, 0),
            *kit.FIELDS,
            kit.FORMATIONS,
        ]
    ),
    options=[CHARGER, ROUNDS],
    odds=_odds,
    example=armoury.DATA["fight_example"],
)
