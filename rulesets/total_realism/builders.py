"""Pricing a regiment or a war machine from the armoury."""

from rulesets.core import classic, fields, limits
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.ruleset import ROLES, Builder, Unit
from rulesets.core.steps import total
from rulesets.total_realism import armoury, kit
from rulesets.total_realism.armoury import ARMOUR, BARDING, MACHINES, MELEE, MISSILES, MOUNTS
from rulesets.total_realism.fight import STATS

EQUIPMENT = armoury.DATA["equipment"]
BRAZIER = fields.flags("extras", "Extras", {"brazier": "Fire brazier"})
SAVES: dict[kit.Against, str] = {
    "melee": "Save in melee",
    "missiles": "Save against arrows",
    "blackpowder": "Save against blackpowder",
}


def _price(model: Values) -> int:
    """One model's points. Better armour costs the difference from the armour it comes with."""
    missile = MISSILES.get(model["missile"], {})
    kit.check(model, "")
    kit.check_carrier(missile, model, "missile")
    upgrade = ARMOUR[model["armour"]]["points"] - ARMOUR[model["base_armour"]]["points"]
    if upgrade < 0:
        raise BadInput("armour", "is worse than the armour that the model comes with")
    if "brazier" in model["extras"] and not missile.get("bow"):
        raise BadInput("extras", "cannot have a brazier without bows")
    if model["stakes"] and model["mount"] != "none":
        raise BadInput("stakes", "are for infantry only")
    improvised = model["weapon"] == "handweapon" and (
        missile.get("handweapon") or model["shield"] == "buckler"
    )
    items = [missile, armoury.SHIELDS[model["shield"]], BARDING[model["barding"]]]
    items += [MOUNTS.get(model["mount"], {}), {} if improvised else MELEE[model["weapon"]]]
    brazier = EQUIPMENT["brazier_a_model"] if "brazier" in model["extras"] else 0
    return int(model["base_points"] + upgrade + brazier + sum(e.get("points", 0) for e in items))


def _equipment(model: Values) -> str:
    shelves = {
        "weapon": MELEE,
        "missile": MISSILES,
        "armour": ARMOUR,
        "shield": armoury.SHIELDS,
        "mount": MOUNTS,
        "barding": BARDING,
    }
    names = [shelf[model[key]]["name"] for key, shelf in shelves.items() if model[key] != "none"]
    names += [BRAZIER.choices[extra] for extra in model["extras"]]
    if model["stakes"]:
        names.append(f"{model['stakes']} × Tile of stakes")
    return ", ".join(names)


def _regiment(values: Values) -> Unit:
    if values["armour"] == "none":
        values = values | {"armour": values["base_armour"]}
    each = _price(values)
    points = each * values["models"] + values["stakes"] * EQUIPMENT["stakes_a_tile"]
    details = [
        ("Equipment", _equipment(values)),
        ("Points a model", str(each)),
        ("Movement", kit.movement(values)),
    ]
    for against, label in SAVES.items():
        armour, better = kit.rider_save(values, against)
        details.append((label, classic.save_text(armour - total(better))))
    if values["mount"] != "none":
        details.append(("Mount's save", classic.save_text(kit.mount_save(values))))
    if impact := kit.impact_strength(values):
        details.append(("Impact hits", f"Strength {impact}"))

    def only(*keys: str) -> Values:
        return {key: values[key] for key in ("name", "models", *keys)}

    def loadout(weapon: Values, skill: str, situation: list[str]) -> Values:
        wielder = {"models": values["models"], "user_strength": values["strength"]}
        weapons = [{"attacks": values["attacks"]} | weapon | wielder | {"skill": values[skill]}]
        return {
            "name": values["name"],
            "points": points,
            "weapons": weapons,
            "situation": situation,
        }

    attacks = {"melee": loadout(armoury.melee_weapon(values["weapon"]), "weapon_skill", ["melee"])}
    if values["missile"] != "none":
        missile = armoury.missile_weapon(values["missile"])
        attacks["shooting"] = loadout(missile, "ballistic_skill", [])
    carried = [field.key for field in kit.FIELDS]
    staked = {"rules": ["stakes"] if values["stakes"] else []}
    return Unit(
        values["name"],
        values["role"],
        values["models"],
        points,
        details,
        attacks,
        target=only("toughness", "wounds", "weapon_skill", *carried) | staked,
        side=only(*(field.key for field in STATS), *carried) | staked,
    )


def _machine(values: Values) -> Unit:
    machine, brazier = MACHINES[values["machine"]], "brazier" in values["extras"]
    if brazier and "brazier" not in machine:
        raise BadInput("extras", "can have a brazier only with a ballista, onager or mangonel")
    points = machine["points"] + machine["crew"] * values["crew_points"]
    points += brazier * EQUIPMENT["brazier_a_machine"]
    details = [("Crew", str(machine["crew"])), ("Notes", machine["notes"])]
    if brazier:
        details.append(("Equipment", BRAZIER.choices["brazier"]))
    weapons = list(armoury.machine_weapons(values["machine"]).values())
    shot = {"name": machine["name"], "points": points, "weapons": weapons, "situation": []}
    attacks = {"shooting": shot} if weapons else {}
    return Unit(machine["name"], "support", 1 + machine["crew"], points, details, attacks)


BUILDERS = [
    Builder(
        "regiment",
        "Regiment",
        "Infantry or cavalry from the armoury, with saves and movement",
        [
            fields.text("name", "Name", "Regiment"),
            fields.number("models", "Models", 1, limits.MODELS, 10),
            fields.number("base_points", "Points, unequipped", 0, 1000, 5),
            fields.choice("role", "Role", ROLES, "basic"),
            armoury.pick("base_armour", "Armour it comes with", ARMOUR),
            armoury.pick("weapon", "Melee weapon", MELEE, "fists"),
            armoury.pick("missile", "Missile weapon", MISSILES),
            *kit.FIELDS[1:],
            fields.number("stakes", "Tiles of stakes", 0, 50, 0),
            fields.number("move", "Move", 1, 20, 4),
            fields.number("ballistic_skill", "BS", 1, 10, 3),
            *STATS,
            BRAZIER,
        ],
        _regiment,
    ),
    Builder(
        "war-machine",
        "War machine",
        "A catapult, cannon or ballista, and its crew",
        [
            armoury.pick("machine", "Machine", MACHINES, "cannon"),
            fields.number("crew_points", "Points a crewman", 0, 1000, 0),
            BRAZIER,
        ],
        _machine,
    ),
]
