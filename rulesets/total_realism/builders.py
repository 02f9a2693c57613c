"""Pricing a regiment or a war machine from the armoury."""

from rulesets.core import classic, fields, limits
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.ruleset import ROLES, Builder, Unit
from rulesets.core.steps import total
from rulesets.total_realism import armoury, formations, kit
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
    if "brazier" in model["extras"] and missile.get("arms") != "bows":
        raise BadInput("extras", "cannot have a brazier without bows")
    if model["stakes"] and model["mount"] != "none":
        raise BadInput("stakes", "are for infantry only")
    items = [missile, armoury.SHIELDS[model["shield"]], BARDING[model["barding"]]]
    items += [MOUNTS.get(model["mount"], {}), *_bought_weapons(model)]
    brazier = EQUIPMENT["brazier_a_model"] if "brazier" in model["extras"] else 0
    return int(model["base_points"] + upgrade + brazier + sum(e.get("points", 0) for e in items))


def _bought_weapons(model: Values) -> list[Values]:
    """A buckler, a pistol or a thrown weapon serves as one handweapon, which is then free."""
    slugs = [model["weapon"], model["second_weapon"]]
    if set(slugs) == {"spearaxe-as-axe", "spearaxe-as-spear"}:
        slugs.pop()
    for improvised in (
        model["shield"] == "buckler",
        "handweapon" in MISSILES.get(model["missile"], {}),
    ):
        if improvised and "handweapon" in slugs:
            slugs.remove("handweapon")
    return [MELEE[slug] for slug in slugs if slug != "none"]


def _in_a_fight(model: Values) -> Values:
    """A spearman keeps to his spear, so his fights leave out his sidearm."""
    fades = "one-use" in kit.weapon_rules(model) or "first_round_bonus" in MELEE[model["weapon"]]
    turns_it = model["weapon"].startswith("spearaxe") and model["second_weapon"].startswith(
        "spearaxe"
    )
    return (
        model if fades or turns_it or kit.wields_two(model) else model | {"second_weapon": "none"}
    )


def _equipment(model: Values) -> str:
    shelves = {
        "weapon": MELEE,
        "second_weapon": MELEE,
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

    if open_to := [formations.FORMATIONS[slug].name for slug in formations.open_to(values)]:
        details.append(("Formations", ", ".join(open_to)))

    fighting = _in_a_fight(values)

    def only(*keys: str) -> Values:
        return {key: fighting[key] for key in ("name", "models", *keys)}

    def loadout(weapon: Values, skill: str, situation: list[str]) -> Values:
        wielder = {"models": values["models"], "user_strength": values["strength"]}
        weapons = [{"attacks": values["attacks"]} | weapon | wielder | {"skill": values[skill]}]
        return {
            "name": values["name"],
            "points": points,
            "weapons": weapons,
            "situation": situation,
        }

    attacks = {"melee": loadout(kit.held(values), "weapon_skill", ["melee"])}
    if values["second_weapon"] != "none" and not kit.wields_two(values):
        second = armoury.melee_weapon(values["second_weapon"])
        attacks["second weapon"] = loadout(second, "weapon_skill", ["melee"])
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
        target=only("toughness", "wounds", "weapon_skill", "leadership", *carried) | staked,
        side=only(*(field.key for field in STATS), "leadership", *carried) | staked,
    )


def _machine(values: Values) -> Unit:
    machine, brazier = MACHINES[values["machine"]], "brazier" in values["extras"]
    if brazier and "brazier" not in machine:
        raise BadInput("extras", "can have a brazier only with a ballista, onager or mangonel")
    points = machine["points"] + machine["crew"] * values["crew_points"]
    points += brazier * EQUIPMENT["brazier_a_machine"]
    details = [("Crew", str(machine["crew"])), ("Notes", machine["notes"])]
    if rules := [armoury.RULES[rule] for rule in machine.get("rules", ())]:
        details.append(("Rules", ", ".join(rules)))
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
            kit.FIELDS[1],
            armoury.pick("missile", "Missile weapon", MISSILES),
            *kit.FIELDS[2:],
            fields.number("stakes", "Tiles of stakes", 0, 50, 0),
            fields.number("move", "Move", 1, 20, 4),
            fields.number("ballistic_skill", "BS", 1, 10, 3),
            *STATS,
            classic.LEADERSHIP,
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
