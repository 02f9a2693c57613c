"""A melee over several rounds: impact hits, Always Strikes First, then Initiative."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from rulesets.core import classic, fields, limits
from rulesets.core.allocation import Volley
from rulesets.core.errors import BadInput
from rulesets.core.exchange import Strike
from rulesets.core.fields import Values
from rulesets.core.fight import (
    CHARGER,
    NOBODY,
    ROUNDS,
    SIDES,
    Beaten,
    FightOdds,
    Round,
    Setbacks,
    fight,
    fighting_unit,
)
from rulesets.core.ruleset import FightRules, Profile
from rulesets.total_realism import armoury, attack, breaking, formations, kit

UNTIL = fields.choice(
    "until", "Fight until", {"wipe-out": "The last model", "break": "A side breaks"}, "wipe-out"
)
LEFT_OUT_UNTIL = {
    "wipe-out": (
        "Combat results and break tests. To count them, fight until a side breaks.",
        "A spear wall holds until it loses a combat. Here it holds for the first round.",
    ),
    "break": (
        "Pursuit: the fight ends when a side breaks, and its survivors are not counted as losses.",
        "A side's combat bonus stays as you entered it, even when it loses ranks.",
    ),
}
LEAVES_OUT = (
    "Flanks, characters, shooting before the charge, and the hits that stakes give to mounts.",
    "A rider whose mount is slain keeps his weapon.",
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
    wielder |= {key: side[key] for key in ("attacks", "charge_attacks")}
    weapon = kit.held(side) | wielder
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


def _round(sides: list[Values], charger: str, first: bool, beaten: Beaten) -> list[Turn]:
    """Everyone's turns in the first round or a later one, where a beaten side has no spear wall."""
    sides = [
        (side if first else kit.after_the_first_round(side))
        | {"rules": side["rules"] - {"spear-wall"} if index in beaten else side["rules"]}
        for index, side in enumerate(sides)
    ]
    turns = []
    for index, name in enumerate(SIDES):
        role = {name: "charging", "neither": "first-round"}.get(charger, "charged")
        turns += _turns(sides, index, frozenset({"melee", role} if first else {"melee"}))
    return turns


def _odds(sides: list[Values], options: Values) -> FightOdds:
    units = []
    for index, side in enumerate(sides):
        kit.check(side, side["place"])
        formations.check_walls(side, side["place"])
        if side["impact_hits"] and not kit.impact_strength(side):
            raise BadInput(f"{side['place']}.impact_hits", "need a mount that causes them")
        mount_wounds = kit.mount_wounds(side)
        units.append(fighting_unit(index, side["models"], side["wounds"], None, mount_wounds))
    charger, rounds = options["charger"], options["rounds"]
    opening = _round(sides, charger, True, NOBODY)
    weary = _round(sides, charger, False, frozenset({0, 1}))
    (first, first_order), (later, later_order) = _order(opening), _order(weary)
    steps = [("Order in round 1", first_order), ("Order in later rounds", later_order)]
    steps += [(f"{turn.name}, in round 1", turn.volley.steps) for turn in opening]
    told = [(turn.name, turn.volley.steps) for turn in opening]
    changed = [turn for turn in weary if (turn.name, turn.volley.steps) not in told]
    steps += [(f"{turn.name}, in later rounds", turn.volley.steps) for turn in changed]
    leaves_out = LEFT_OUT_UNTIL[options["until"]] + LEAVES_OUT
    if options["until"] == "wipe-out":
        return fight(units, first, later, rounds, steps, leaves_out)
    walls = {index for index, side in enumerate(sides) if "spear-wall" in side["rules"]}
    by_beaten = {
        beaten: _order(_round(sides, charger, False, beaten))[0]
        for beaten in map(frozenset, ((), (0,), (1,), (0, 1)))
        if beaten <= walls
    }
    later = by_beaten.pop(NOBODY)
    return fight(
        units,
        first,
        later,
        rounds,
        [breaking.steps(sides), *steps],
        leaves_out,
        breaks=partial(breaking.either_breaks, sides),
        setbacks=Setbacks(by_beaten, breaking.head_start(sides)),
    )


RULES = FightRules(
    side=Profile(
        [
            classic.NAME,
            fields.number("models", "Models", 1, limits.FIGHT_MODELS, 1),
            fields.number("frontage", "In contact", 1, WIDEST_FRONT, 5),
            *STATS,
            attack.CHARGE_ATTACKS,
            fields.number("impact_hits", "Impact hits", 0, 100, 0),
            classic.LEADERSHIP,
            fields.number("combat_bonus", "Combat bonus", 0, 20, 0),
            *kit.FIELDS,
            formations.FIELD,
        ]
    ),
    options=[CHARGER, UNTIL, ROUNDS],
    odds=_odds,
    example=armoury.DATA["fight_example"],
)
