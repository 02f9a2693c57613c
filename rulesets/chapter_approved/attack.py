from collections.abc import Collection

from rulesets.core import classic, fields, reference
from rulesets.core.allocation import Volley
from rulesets.core.attack import Attack, Morale, Nerve, checked_target
from rulesets.core.dice import Dice
from rulesets.core.fields import NO_ROLL, Values
from rulesets.core.ruleset import Profile
from rulesets.core.steps import REROLLS, Damage, explain, on, reroll_of, saving

DATA = reference.load(__file__, "data.toml")
LEAVES_OUT = (
    "Vehicle armour. Give a vehicle a Toughness and Wounds instead.",
    "Templates and scatter. Count the models under a template, and enter that as its attacks.",
    "Attacks that pick out one model.",
)
PINNING = {"sniper": "Sniper rifle", "barrage": "Barrage", "ordnance": "Ordnance"}
TARGET_RULES = {
    "terminator-armour": "Terminator armour",
    "force-field": "Invulnerable save is a force field",
    "fearless": "Always passes morale",
}

WEAPON = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.ATTACKS,
        classic.SKILL,
        classic.STRENGTH,
        fields.save("ap", "AP", best=1),
        classic.USER_STRENGTH,
        fields.flags(
            "rules",
            "Rules",
            {"automatic": "Hits without a roll", "no-armour-save": "Allows no armour save"}
            | PINNING
            | REROLLS,
        ),
    ],
    DATA["weapons"],
)
TARGET = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.TOUGHNESS,
        classic.WOUNDS,
        classic.SAVE,
        classic.INVULNERABLE,
        fields.save("cover_save", "Cover save"),
        fields.number("toughness_bonus", "T bonus", 0, 5, 0, hint="bike, Nurgle"),
        classic.WEAPON_SKILL,
        classic.LEADERSHIP,
        fields.flags("rules", "Rules", TARGET_RULES),
    ],
    DATA["targets"],
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {
        "melee": "Melee",
        "crater": "In a crater",
        "night": "Night",
        "forced-march": "Target is on a forced march",
        "trophy-racks": 'Trophy racks within 6"',
    },
)


def pinning_penalty(rules: Collection[str]) -> int:
    return 2 if "ordnance" in rules else int("sniper" in rules or "barrage" in rules)


def plan(weapons: list[Values], target: Values, situation: frozenset[str]) -> Attack:
    unit = checked_target("target", target["models"], target["wounds"])
    volleys = [volley(weapon, target, situation) for weapon in weapons]
    leadership = target["leadership"] - ("trophy-racks" in situation)
    shooting, fearless = "melee" not in situation, "fearless" in target["rules"]
    morale: Morale
    if shooting and "forced-march" in situation:
        morale = classic.any_loss(Nerve(0))
        steps = ["On a forced march, any loss makes it fall back"]
    elif fearless:
        morale, steps = classic.never, ["Always passes"]
    else:
        morale = classic.quarter_lost(unit.models, leadership)
        steps = [f"Tests on Ld {leadership} after losing a quarter of its models or more"]
    risks = {}
    if shooting and "night" in situation and not fearless:
        needs = leadership - max(pinning_penalty(weapon["rules"]) for weapon in weapons)
        risks["pinned"] = classic.any_loss(Nerve(needs))
        steps.append(f"At night any loss also brings a pinning test, on Ld {needs}")
    return Attack(volleys, unit, morale, steps, risks)


def volley(weapon: Values, target: Values, situation: frozenset[str]) -> Volley:
    rules = weapon["rules"]
    strength = weapon["strength"].of(weapon["user_strength"], weapon["place"])
    instant = strength >= 2 * target["toughness"]
    needs, saves = _best_save(weapon, target, situation)
    wound = saving(needs, Damage(Dice(target["wounds"] if instant else 1)))
    toughness = target["toughness"] + target["toughness_bonus"]
    hit, wounds = classic.wounding(strength, toughness, wound, reroll_of(rules, "wound"))
    reroll = reroll_of(rules, "hit")
    if "automatic" in rules:
        attack, hits = hit, "Hits without a roll"
    elif "melee" in situation:
        attack, hits = classic.melee(weapon["skill"], target["weapon_skill"], hit, reroll)
    else:
        attack, hits = classic.shooting(weapon["skill"], [], hit, reroll)
    steps = [hits, wounds, saves]
    if instant:
        steps.append(f"Instant death: S{strength} is twice T{target['toughness']} or more")
    return Volley(weapon["name"], weapon["models"], weapon["attacks"], attack, steps)


def _best_save(weapon: Values, target: Values, situation: frozenset[str]) -> tuple[int, str]:
    melee = "melee" in situation
    armour, invulnerable = target["save"], target["invulnerable"]
    if melee and "force-field" in target["rules"]:
        invulnerable = NO_ROLL
    if "terminator-armour" in target["rules"]:
        armour, invulnerable = 2, min(invulnerable, 5)
    pierced = armour < NO_ROLL and (weapon["ap"] <= armour or "no-armour-save" in weapon["rules"])
    cover = min(target["cover_save"], 5 if "crater" in situation else NO_ROLL)
    saves = {
        "armour": NO_ROLL if pierced else armour,
        "an invulnerable save": invulnerable,
        "cover": NO_ROLL if melee else cover,
    }
    best = min(saves, key=saves.__getitem__)
    reasons = [best] if saves[best] < NO_ROLL else []
    reasons += [f"the weapon goes through {armour}+ armour"] if pierced else []
    return saves[best], explain(on("Saves", saves[best]), "; ".join(reasons) or "it has no save")
