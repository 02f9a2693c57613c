"""What a model wears, carries and rides, and the saves and movement that come of it."""

from typing import Literal

from rulesets.core import fields
from rulesets.core.errors import BadInput, quoted
from rulesets.core.fields import NO_ROLL, Values
from rulesets.core.steps import Modifiers, applying
from rulesets.total_realism.armoury import (
    ARMOUR,
    BARDING,
    HAND_WEAPONS,
    MELEE,
    MOUNTS,
    SHIELDS,
    melee_weapon,
    pair_of,
    pick,
)

Against = Literal["melee", "missiles", "blackpowder"]

_LASTING = {slug: each for slug, each in MELEE.items() if "one-use" not in each.get("rules", ())}
FIELDS = [
    pick("weapon", "Melee weapon", MELEE, "handweapon"),
    pick("second_weapon", "Second weapon", _LASTING),
    pick("armour", "Armour", ARMOUR),
    pick("shield", "Shield", SHIELDS),
    pick("mount", "Mount", MOUNTS),
    pick("barding", "Barding", BARDING),
]


def check(model: Values, place: str) -> None:
    for key in ("weapon", "second_weapon"):
        check_carrier(MELEE.get(model[key], {}), model, fields.at(place, key))
    if model["barding"] != "none" and model["mount"] == "none":
        raise BadInput(fields.at(place, "barding"), "needs a mount")


def check_carrier(weapon: Values, model: Values, place: str) -> None:
    kind = "infantry" if model["mount"] == "none" else "cavalry"
    if weapon.get("by", kind) != kind:
        cause = "needs a mount" if kind == "infantry" else "cannot be used from a mount"
        raise BadInput(place, f"{quoted(weapon['name'])} {cause}")


def weapon_rules(model: Values) -> list[str]:
    return list(MELEE[model["weapon"]].get("rules", ()))


def wields_two(model: Values) -> bool:
    return {model["weapon"], model["second_weapon"]} <= set(HAND_WEAPONS)


def held(model: Values) -> Values:
    """The weapon in the model's hands, for an attack."""
    return (pair_of if wields_two(model) else melee_weapon)(model["weapon"])


def after_the_first_round(model: Values) -> Values:
    """The model with the weapon that it then holds."""
    if model["second_weapon"] != "none" and not wields_two(model):
        return model | {"weapon": model["second_weapon"], "second_weapon": "none"}
    return model | {"weapon": "handweapon"} if "one-use" in weapon_rules(model) else model


def _hands_are_full(model: Values) -> bool:
    """Whether the model fights without its shield. A buckler can itself be the second weapon."""
    punches = (model["shield"], model["second_weapon"]) == ("buckler", "handweapon")
    return "two-handed" in weapon_rules(model) or (wields_two(model) and not punches)


def rider_save(model: Values, against: Against) -> tuple[int, Modifiers]:
    """The armour's save, and what improves it."""
    wields = weapon_rules(model) if against == "melee" else []
    shielded = model["shield"] != "none" and not (against == "melee" and _hands_are_full(model))
    return ARMOUR[model["armour"]]["save"], applying(
        (shielded, SHIELDS[model["shield"]][against], "the shield"),
        (shielded and "shield-wall" in model.get("rules", ()), 1, "the shield wall"),
        ("parry" in wields, 1, "the handblade"),
    )


def mount_save(model: Values) -> int:
    barding: int = BARDING[model["barding"]]["save"]
    hide: int = MOUNTS[model["mount"]].get("hide", NO_ROLL)
    return barding - (NO_ROLL - hide)


def mount_wounds(model: Values) -> int:
    return 0 if model["mount"] == "none" else int(MOUNTS[model["mount"]]["w"])


def impact_strength(model: Values) -> int | None:
    impact = MOUNTS.get(model["mount"], {}).get("impact")
    return impact + BARDING[model["barding"]]["impact"] if impact else None


def movement(model: Values) -> str:
    if model["mount"] == "none":
        return f'{model["move"]}"'
    mount = MOUNTS[model["mount"]]
    slowed = mount["slowed"].get(model["barding"], 0)
    flying = f', or {mount["flies"] - 2 * slowed}" flying' if "flies" in mount else ""
    return f'{mount["m"] - slowed}"{flying}'
