"""Units from the codexes, with their legal options."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from rulesets.core import fields
from rulesets.core.errors import BadInput
from rulesets.core.fields import Field, Values
from rulesets.core.ruleset import Builder, Unit
from rulesets.vengis_9.codex import UNITS, WARGEAR, WEAPON_PRESETS, WEAPONS, as_target, size

NONE = {"none": "None"}
WOLF_GUARD = {"pack-leader": "Wolf Guard Pack Leader", "terminator": "Wolf Guard Terminator"}


class Model(NamedTuple):
    profile: Values
    wargear: list[str]
    rules: list[str]


def _fields(unit: Values) -> list[Field]:
    fewest, most = unit["models"]
    form = [fields.text("name", "Name", unit["name"])]
    if most > 1:
        form.append(fields.number("models", "Models", fewest, most, fewest, f"{fewest} to {most}"))
    if "optional_leader" in unit:
        form.append(fields.choice("leader", "Leader", NONE | unit["optional_leader"], "none"))
    for option in unit.get("options", ()):
        choices = {slug: WARGEAR[slug] for slug in (option["replaces"], *option["with"])}
        label = option["label"] + (f" (from {option['from']} models)" if "from" in option else "")
        form.append(fields.choice(option["key"], label, choices, option["replaces"]))
    if "wolf_guard" in unit:
        form.append(fields.choice("wolf_guard", "Wolf Guard", NONE | WOLF_GUARD, "none"))
        form.append(fields.number("wolf_guard_points", "Wolf Guard's points", 0, 1000, 0))
    for key, label in _transports(unit).items():
        form.append(fields.choice(key, label, NONE | unit["transports"], "none"))
        form.append(fields.number(f"{key}_points", f"{label}'s points", 0, 1000, 0))
    extras = {"wolf-standard": "Wolf Standard"} if "wolf_standard" in unit else {}
    extras |= {"blackmanes": "Blackmanes: half-price Drop Pods"} if "blackmanes" in unit else {}
    return [*form, fields.flags("extras", "Extras", extras)] if extras else form


def _transports(unit: Values) -> dict[str, str]:
    first = {"transport": "Transport"} if "transports" in unit else {}
    second = {"second_transport": "Second transport"} if "second_transport_from" in unit else {}
    return first | second


def _models(unit: Values, values: Values) -> list[Model]:
    """The unit's models in the order they die: plain troopers, those with options, the leader."""
    count, ability = values.get("models", 1), values.get("leader")
    led = "leader" in unit and ability != "none"
    troopers = [
        Model(unit["trooper"], [*unit["wargear"]], unit["attacking"]) for _ in range(count - led)
    ]
    abilities = [ability] if ability in ("crack-shot", "burning-fist") else []
    leader = Model(unit.get("leader", {}), [*unit["wargear"]], unit["attacking"] + abilities)
    for option in unit.get("options", ()):
        key, old = option["key"], option["replaces"]
        if values[key] == old:
            continue
        if count < option.get("from", 1):
            raise BadInput(key, f"needs a unit of {option['from']} models, and this has {count}")
        if option.get("leader") and not led:
            raise BadInput(key, f"needs a {unit['leader']['name']} in the unit")
        takers = [leader] if option.get("leader") else reversed(troopers)
        wargear = next(model.wargear for model in takers if old in model.wargear)
        wargear[wargear.index(old)] = values[key]
    return [*troopers, leader] if led else troopers


def _weapons(models: list[Model], melee: bool) -> list[Values]:
    """Each model's first weapon of the kind, leaving out grenades and any without a profile."""
    entries: list[Values] = []
    for profile, wargear, rules in models:
        kinds = ("Melee",) if melee else ("Pistol", "Assault")
        usable = [s for s in wargear if s in WEAPONS and WEAPONS[s].get("type", "Melee") in kinds]
        if not usable:
            continue
        weapon = WEAPON_PRESETS[usable[0]]
        entry = {"attacks": profile["a"], **weapon, "skill": profile["ws" if melee else "bs"]}
        entry |= {"user_strength": profile["s"], "rules": weapon["rules"] + rules, "models": 1}
        if entries and entries[-1] | {"models": 1} == entry:
            entries[-1]["models"] += 1
        else:
            entries.append(entry)
    return entries


def _escorts(unit: Values, values: Values, count: int) -> list[tuple[str, int]]:
    """The unit's Wolf Guard and transports. The player prices them, as the codex does not."""
    escorts = []
    if values.get("wolf_guard", "none") != "none":
        escorts.append((WOLF_GUARD[values["wolf_guard"]], values["wolf_guard_points"]))
    for key in _transports(unit):
        if values[key] == "none":
            continue
        if key == "second_transport" and values["transport"] == "none":
            raise BadInput(key, "needs a first transport")
        if key == "second_transport" and count < unit["second_transport_from"]:
            cause = f"needs a unit of {unit['second_transport_from']} models, and this has {count}"
            raise BadInput(key, cause)
        points = values[f"{key}_points"]
        if values[key] == "drop-pod" and "blackmanes" in values.get("extras", ()):
            points = (points + 1) // 2
        escorts.append((unit["transports"][values[key]], points))
    return escorts


def _unprofiled(models: list[Model], values: Values) -> list[str]:
    carried = {WARGEAR[slug] for model in models for slug in model.wargear if slug not in WEAPONS}
    guard = WOLF_GUARD.get(values.get("wolf_guard", "none"))
    return sorted(carried) + ([guard] if guard else [])


def _build(unit: Values, values: Values) -> Unit:
    models = _models(unit, values)
    count = len(models) + (values.get("wolf_guard", "none") != "none")
    escorts = _escorts(unit, values, count)
    points = len(models) * unit["points"]
    kinds = Counter((model.profile["name"], *model.wargear) for model in models)
    details = [
        (f"{alike} × {name}", ", ".join(WARGEAR[s] for s in wargear if s != "close-combat"))
        for (name, *wargear), alike in kinds.items()
    ]
    details += [(name, f"{cost} points") for name, cost in escorts]

    target = as_target(unit, len(models)) | {"name": values["name"]}
    if models[-1].profile["w"] != target["wounds"]:
        target["leader_wounds"] = models[-1].profile["w"]
    if "wolf-standard" in values.get("extras", ()):
        target["rules"] = [*target["rules"], "wolf-standard"]
        details.append(("Wolf Standard", "carried by one Grey Hunter"))
    melee, guns = _weapons(models, melee=True), _weapons(models, melee=False)
    loadout = {"name": values["name"], "points": points}
    side = {key: value for key, value in target.items() if key not in ("models", "leadership")}
    return Unit(
        values["name"],
        unit["role"],
        count,
        points + sum(cost for _, cost in escorts),
        details,
        attacks={
            "shooting": loadout | {"weapons": guns, "situation": []},
            "melee": loadout | {"weapons": melee, "situation": ["melee"]},
        },
        target=target,
        side=side | {"weapons": melee, "guns": guns},
        unprofiled=_unprofiled(models, values),
    )


BUILDERS = [
    Builder(slug, unit["name"], size(unit), _fields(unit), partial(_build, unit))
    for slug, unit in UNITS.items()
]
STANDARD = {each.slug: each.build(fields.read(each.fields, {})) for each in BUILDERS}
ATTACKERS = {
    f"{slug}-{kind}": attack | {"name": f"{unit.name}, {kind}"}
    for slug, unit in STANDARD.items()
    for kind, attack in unit.attacks.items()
}
