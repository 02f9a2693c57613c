"""The game's models, weapons and spells."""

from rulesets.core import reference
from rulesets.core.fields import Values
from rulesets.core.reference import Section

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


def attacks(profile: Values) -> dict[str, Values]:
    blows = _only(profile, "attacks", "strength") | {"rules": profile.get("striking", [])}
    kinds = {"melee": {"weapons": [blows], "situation": ["melee"]}} if blows["attacks"] else {}
    if "shoots" in profile:
        kinds["shooting"] = {"weapons": [WEAPONS[profile["shoots"]]], "situation": []}
    return {kind: _only(profile, "points") | attack for kind, attack in kinds.items()}


ATTACKERS = {
    f"{slug}-{kind}": attack | {"name": f"{profile['name']}, {kind}"}
    for slug, profile in PROFILES.items()
    for kind, attack in attacks(profile).items()
}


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
