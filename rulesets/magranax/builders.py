"""A unit from the player's own army book, priced by the campaign's rules."""

from functools import partial

from rulesets.core import classic, fields
from rulesets.core.classic_fight import INITIATIVE
from rulesets.core.fields import NO_ROLL, Field, Strength, Values
from rulesets.core.ruleset import ROLES, Builder, Unit
from rulesets.magranax.attack import BEST_SKILL

WARP_SPIDERS_COST = 2  # times their usual points
EXTRAS = {
    "rapid-fire": "Bolters that can rapid fire",
    "veteran": "Veterans or HQ",
    "targeter": "Targeters",
    "character": "A character",
    "fearless": "Never tests morale",
}


def _fields(name: str) -> list[Field]:
    return [
        fields.text("name", "Name", name),
        fields.choice("role", "Role", ROLES, "basic"),
        fields.number("models", "Models", 1, 100, 5),
        fields.number("points", "Usual points each", 0, 1000, 10),
        classic.WEAPON_SKILL,
        fields.number("ballistic_skill", "BS", 1, 10, 3),
        fields.number("strength", "Strength", 1, 10, 3),
        fields.number("toughness", "Toughness", 1, 10, 3),
        fields.number("wounds", "Wounds", 1, 10, 1),
        INITIATIVE,
        fields.number("attacks", "Attacks", 1, 10, 1),
        classic.LEADERSHIP,
        classic.SAVE,
        fields.dice("shots", "Gun's shots (0 for none)", 20),
        fields.number("gun_strength", "Gun's Strength", 1, 20, 3),
        fields.number("gun_save_modifier", "Gun's save modifier", -10, 0, 0),
        fields.dice("gun_damage", "Gun's damage", 50),
        fields.strength("melee_strength", "Melee Strength", Strength(1, 0)),
        fields.number("melee_save_modifier", "Melee save modifier", -10, 0, 0),
        fields.dice("melee_damage", "Melee damage", 50),
        fields.flags("extras", "Extras", EXTRAS),
    ]


def _weapon(values: Values, kind: str) -> Values:
    return {
        "name": "Guns" if kind == "gun" else "Melee weapons",
        "models": values["models"],
        "attacks": str(values["shots" if kind == "gun" else "attacks"]),
        "strength": str(values[f"{kind}_strength"]),
        "save_modifier": values[f"{kind}_save_modifier"],
        "damage": str(values[f"{kind}_damage"]),
    }


def _profile(values: Values) -> str:
    """The stats as they are played, with a targeter folded into BS."""
    skill = values["ballistic_skill"] + ("targeter" in values["extras"])
    skill = skill if "character" in values["extras"] else min(skill, BEST_SKILL)
    stats = "WS {weapon_skill}, BS {}, S {strength}, T {toughness}, W {wounds}, I {initiative}"
    stats += ", A {attacks}, Ld {leadership}, {}"
    return stats.format(skill, classic.armour_text(values["save"]), **values)


def _build(cost: int, values: Values) -> Unit:
    name, models, extras = values["name"], values["models"], values["extras"]
    points = cost * values["points"] * models
    details = [("Profile", _profile(values))]
    if cost > 1:
        details.append(("Double points", f"{cost * values['points']} each, for warp spiders"))
    blade = _weapon(values, "melee") | {"user_strength": values["strength"]}
    blows = blade | {"skill": max(values["weapon_skill"], 1)}
    gun = _weapon(values, "gun") | {"skill": values["ballistic_skill"]}
    guns = [gun | {"rules": sorted(extras - {"fearless"})}] if values["shots"].highest else []
    attacks: dict[str, Values] = {"shooting": {"weapons": guns, "situation": []}} if guns else {}
    attacks["melee"] = {"weapons": [blows], "situation": ["melee"]}
    body = {key: values[key] for key in ("toughness", "wounds", "weapon_skill", "leadership")}
    body |= {"name": name, "rules": sorted(extras & {"fearless"})}
    body |= {"save": values["save"]} if values["save"] < NO_ROLL else {}
    return Unit(
        name,
        values["role"],
        models,
        points,
        details,
        attacks={kind: each | {"name": name, "points": points} for kind, each in attacks.items()},
        target=body | {"models": models},
        side=body | {"initiative": values["initiative"], "weapons": [blade], "guns": guns},
    )


BUILDERS = [
    Builder(
        "squad",
        "Any squad",
        "With the stats and points from your own army book",
        _fields("Squad"),
        partial(_build, 1),
    ),
    Builder(
        "warp-spiders",
        "Warp spiders",
        "At twice the points in your own army book",
        _fields("Warp spiders"),
        partial(_build, WARP_SPIDERS_COST),
    ),
]
