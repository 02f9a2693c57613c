"""The armoury's data: as weapons for an attack, and as tables for the reference."""

from collections.abc import Callable, Mapping

from rulesets.core import classic, fields, reference
from rulesets.core.fields import Field, Values
from rulesets.core.reference import Section

DATA = reference.load(__file__, "data.toml")
MELEE: dict[str, Values] = DATA["melee"]
MISSILES: dict[str, Values] = DATA["missiles"]
ARMOUR: dict[str, Values] = DATA["armour"]
SHIELDS: dict[str, Values] = DATA["shields"]
BARDING: dict[str, Values] = DATA["barding"]
MOUNTS: dict[str, Values] = DATA["mounts"]
MACHINES: dict[str, Values] = DATA["machines"]

RULES = {
    "armour-piercing": "Armour Piercing",
    "no-armour-save": "No armour saves",
    "reroll-hit-ones": "Re-roll 1s to hit",
    "horse-trap": "Horse Trap",
    "spear-breaker": "Spear Breaker",
    "two-weapons": "Two hand weapons",
    "multiple-shots": "Multiple shots",
    "side-weapon": "Side weapon",
    "move-or-fire": "Move or fire",
    "blackpowder": "Blackpowder",
    "bounce": "Bounce",
    "sling": "Sling",
    "fires-volleys": "May fire volleys",
    "siege": "Siege weapon",
    "pierces-ranks": "Pierces ranks",
    "automatic": "Template or impact hits",
}
# These change the wielder's save or place in a fight, and not the attack.
_WIELDING = {
    "parry": "+1 save in melee",
    "two-handed": "Two-handed",
    "strikes-first": "Always Strikes First",
    "double-initiative": "Doubles Initiative",
    "two-ranks": "Fights in two ranks",
    "four-ranks": "Fights in four ranks",
    "one-use": "One use",
}


def pick(key: str, label: str, items: Mapping[str, Values], default: str = "none") -> Field:
    names = {"none": "None"} if default == "none" else {}
    return fields.choice(key, label, names | {s: e["name"] for s, e in items.items()}, default)


def melee_weapon(slug: str) -> Values:
    weapon = MELEE[slug]
    kept = ("name", "strength", "first_round_bonus", "charge_bonus")
    rules = [rule for rule in weapon.get("rules", ()) if rule in RULES]
    return {key: weapon[key] for key in kept if key in weapon} | {"rules": rules}


def missile_weapon(slug: str) -> Values:
    weapon = MISSILES[slug]
    values = {
        "name": weapon["name"],
        "attacks": weapon.get("shots", 1),
        "rules": weapon.get("rules", []) + (["multiple-shots"] if "shots" in weapon else []),
    }
    pairs = {"strength": weapon.get("strength", ("user", "user")), "save_modifier": weapon["save"]}
    for key, (long, short) in pairs.items():
        values[key] = long
        # An equal short-range value is left blank, so that a player's change holds at both ranges.
        if short != long:
            values[f"short_{key}"] = short
    return values


def machine_weapons(slug: str) -> dict[str, Values]:
    machine = MACHINES[slug]
    if "strength" not in machine:
        return {}
    shot = {key: machine[key] for key in ("name", "strength", "damage")}
    shot |= {"attacks": 1, "rules": [*machine["rules"], "siege"]}
    if "centre" not in machine:
        return {slug: shot}
    centre = shot | machine["centre"] | {"name": f"{machine['name']}, centre of the template"}
    return {f"{slug}-centre": centre, slug: shot}


def pair_of(slug: str) -> Values:
    """Two hand weapons, with the benefit of this one."""
    weapon = melee_weapon(slug)
    return weapon | {
        "name": f"{weapon['name']}, in a pair",
        "rules": [*weapon["rules"], "two-weapons"],
    }


HAND_WEAPONS = ("handweapon", "handblade", "handblunt")
MELEE_WEAPONS = {slug: melee_weapon(slug) for slug in MELEE} | {
    f"two-{slug}s": pair_of(slug) for slug in HAND_WEAPONS
}
WEAPONS = (
    MELEE_WEAPONS
    | {slug: missile_weapon(slug) for slug in MISSILES}
    | {key: shot for slug in MACHINES for key, shot in machine_weapons(slug).items()}
)


def _table(
    title: str, items: Mapping[str, Values], **columns: Callable[[Values], object]
) -> Section:
    rows = [
        [item["name"], str(item["points"]), *(str(cell(item) or "–") for cell in columns.values())]
        for slug, item in items.items()
        if slug != "none"
    ]
    return Section(title, [], ["Name", "Points", *(c.replace("_", " ") for c in columns)], rows)


def _rules(item: Values) -> str:
    names = [(RULES | _WIELDING)[rule] for rule in item.get("rules", ())]
    extras = {
        "first_round_bonus": "+{} Strength in the first round",
        "charge_bonus": "+{} Strength on the charge",
        "shots": "{} shots",
        "handweapon": "Serves as a handweapon",
        "by": "For {} only",
        "flies": 'Flies {}"',
        "hide": "Natural save {}+",
        "notes": "{}",
    }
    return "; ".join(names + [text.format(item[k]) for k, text in extras.items() if k in item])


def _pair(key: str) -> Callable[[Values], str]:
    return lambda item: " / ".join(map(str, item.get(key, ["user"]))).replace("-", "−")


def _stat(key: str) -> Callable[[Values], str]:
    def cell(item: Values) -> str:
        centre = f" ({item['centre'][key]})" if key in item.get("centre", ()) else ""
        return f"{item.get(key, '')}{centre}"

    return cell


TABLES = [
    _table("Melee weapons", MELEE, Strength=lambda e: e.get("strength", "user"), Rules=_rules),
    _table(
        "Missile weapons, at long / short range",
        MISSILES,
        Range=_pair("range"),
        Strength=_pair("strength"),
        Save=_pair("save"),
        Rules=_rules,
    ),
    _table("Armour", ARMOUR, Save=lambda each: classic.save_text(each["save"])),
    _table(
        "What shields add to the save",
        SHIELDS,
        Melee=_stat("melee"),
        Missiles=_stat("missiles"),
        Blackpowder_and_siege=_stat("blackpowder"),
    ),
    _table(
        "Mounts",
        MOUNTS,
        **{name: _stat(name.lower()) for name in ("M", "WS", "S", "T", "W", "I", "A", "Ld")},
        Impact_S=_stat("impact"),
        Move_lost_to_barding=lambda e: ", ".join(f"{k} {v}" for k, v in e["slowed"].items()),
        Rules=_rules,
    ),
    _table(
        "Barding",
        BARDING,
        Save=lambda each: classic.save_text(each["save"]),
        Added_to_impact_S=_stat("impact"),
    ),
    _table(
        "War machines",
        MACHINES,
        **{name: _stat(name.lower()) for name in ("Crew", "Range", "Strength", "Damage")},
        Rules=_rules,
    ),
]
