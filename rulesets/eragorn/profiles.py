"""The game's models, weapons and spells."""

from rulesets.core import fields, reference
from rulesets.core.fields import Values
from rulesets.core.reference import Section
from rulesets.core.ruleset import Builder, Unit

DATA = reference.load(__file__, "data.toml")
PROFILES: dict[str, Values] = DATA["profiles"]
SPELLS: dict[str, Values] = DATA["spells"]
WOUND_CHART = [row.split() for row in DATA["wound_chart"]]
WEAPONS = {
    slug: {key: value for key, value in weapon.items() if key != "range"}
    for slug, weapon in DATA["weapons"].items()
}


def _only(profile: Values, *keys: str) -> Values:
    return {key: profile[key] for key in ("name", *keys) if key in profile}


def as_target(profile: Values) -> Values:
    return _only(profile, "defence", "wounds", "wavering", "panic", "rules")


def as_duellist(profile: Values) -> Values:
    stats = _only(profile, "exhaustion", "attacks", "strength", "defence", "wounds")
    return stats | {"rules": profile.get("striking", [])}


def _attacks(profile: Values) -> dict[str, Values]:
    blows = _only(profile, "attacks", "strength") | {"rules": profile.get("striking", [])}
    attacks = {"melee": {"weapons": [blows], "situation": ["melee"]}} if blows["attacks"] else {}
    if "shoots" in profile:
        attacks["shooting"] = {"weapons": [WEAPONS[profile["shoots"]]], "situation": []}
    return {kind: _only(profile, "points") | attack for kind, attack in attacks.items()}


ATTACKERS = {
    f"{slug}-{kind}": attack | {"name": f"{profile['name']}, {kind}"}
    for slug, profile in PROFILES.items()
    for kind, attack in _attacks(profile).items()
}


def _warriors(values: Values) -> Unit:
    models, gear = values["models"], values["options"]
    options = [option for slug, option in DATA["warrior_options"].items() if slug in gear]
    warrior = PROFILES["warrior"] | {"name": values["name"]}
    warrior["points"] = models * (warrior["points"] + sum(each["points"] for each in options))
    warrior["defence"] += "shield" in gear
    warrior["striking"] = ["pike"] if "pike" in gear else []
    warrior |= {"shoots": "bow"} if "bow" in gear else {}
    carried = ", ".join(["Sword", "Armour", *(each["name"] for each in options)])
    return Unit(
        values["name"],
        "basic",
        models,
        warrior["points"],
        [("Wargear", carried), ("Defence", str(warrior["defence"]))],
        attacks={
            kind: attack | {"weapons": [attack["weapons"][0] | {"models": models}]}
            for kind, attack in _attacks(warrior).items()
        },
        target=as_target(warrior) | {"models": models},
        side=as_duellist(warrior),
    )


WARRIORS = Builder(
    "warriors",
    "Warriors of Dras Leona",
    "A band with bows, shields or pikes",
    [
        fields.text("name", "Name", "Warriors of Dras Leona"),
        fields.number("models", "Models", 1, 200, 10),
        fields.flags(
            "options",
            "Options",
            {slug: "{name} ({points})".format(**o) for slug, o in DATA["warrior_options"].items()},
        ),
    ],
    _warriors,
)

_STATS = ("name", "points", "exhaustion", "arrows", "strength", "defence", "attacks", "wounds")
TABLES = [
    Section(
        "To wound",
        columns=["S \\ D", *map(str, range(1, 11))],
        rows=[[f"S{strength}", *row] for strength, row in enumerate(WOUND_CHART, 1)],
    ),
    Section(
        "Profiles",
        columns=["Model", *(stat.title() for stat in _STATS[1:]), "Magic", "Morale"],
        rows=[
            [str(each.get(stat, "–")) for stat in (*_STATS, "magic")]
            + ["{wavering} / {panic}".format(**each)]
            for each in PROFILES.values()
        ],
    ),
    Section(
        "Missile weapons",
        columns=["Weapon", "Strength", "Range in inches"],
        rows=[
            [str(each.get(key, "–")) for key in ("name", "strength", "range")]
            for each in DATA["weapons"].values()
        ],
    ),
    Section(
        "Spells",
        columns=["Spell", "Level", "Cost", "Cast on", "Effect"],
        rows=[
            [
                each["name"],
                str(each["level"]),
                f"{each['cost']}{' + 1 an inch' if each['shot'] else ''}",
                f"{each['needs']}+",
                each["effect"],
            ]
            for each in SPELLS.values()
        ],
    ),
]
