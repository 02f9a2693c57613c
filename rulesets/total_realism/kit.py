"""What a model wears, carries and rides, and the saves and movement that come of it."""

from typing import Literal

from rulesets.core import fields
from rulesets.core.errors import BadInput, quoted
from rulesets.core.fields import NO_ROLL, Values
from rulesets.core.steps import Modifiers, applying
from rulesets.total_realism.armoury import ARMOUR, BARDING, MELEE, MOUNTS, SHIELDS, pick

Against = Literal["melee", "missiles", "blackpowder"]

FIELDS = [
    pick("weapon", "Melee weapon", MELEE, "handweapon"),
    pick("armour", "Armour", ARMOUR),
    pick("shield", "Shield", SHIELDS),
    pick("mount", "Mount", MOUNTS),
    pick("barding", "Barding", BARDING),
]
FORMATIONS = fields.flags(
    "rules",
    "Formation",
    {"spear-wall": "Spear wall", "shield-wall": "Shield wall", "stakes": "Behind stakes"},
)


def check(model: Values, place: str) -> None:
    check_carrier(MELEE[model["weapon"]], model, fields.at(place, "weapon"))
    if model["barding"] != "none" and model["mount"] == "none":
        raise BadInput(fields.at(place, "barding"), "needs a mount")


def check_carrier(weapon: Values, model: Values, place: str) -> None:
    kind = "infantry" if model["mount"] == "none" else "cavalry"
    if weapon.get("by", kind) != kind:
        cause = "needs a mount" if kind == "infantry" else "cannot be used from a mount"
        raise BadInput(place, f"{quoted(weapon['name'])} {cause}")


def weapon_rules(model: Values) -> list[str]:
    return list(MELEE[model["weapon"]].get("rules", ()))


def rider_save(model: Values, against: Against) -> tuple[int, Modifiers]:
    """The armour's save, and what improves it."""
    wields = weapon_rules(model) if against == "melee" else []
    shielded = model["shield"] != "none" and "two-handed" not in wields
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
