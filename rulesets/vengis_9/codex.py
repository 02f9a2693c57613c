"""The two codexes: their data, and its tables for the reference."""

from rulesets.core import reference
from rulesets.core.dice import signed_number
from rulesets.core.fields import Values
from rulesets.core.reference import Entry, Section

DATA = reference.load(__file__, "data.toml")
UNITS: dict[str, Values] = DATA["units"]
WEAPONS: dict[str, Values] = DATA["weapons"]
WARGEAR: dict[str, str] = {slug: each["name"] for slug, each in WEAPONS.items()} | DATA["wargear"]

WEAPON_PRESETS = {
    slug: {key: value for key, value in weapon.items() if key not in ("range", "type")}
    for slug, weapon in WEAPONS.items()
}


def as_target(unit: Values, models: int) -> Values:
    trooper = unit["trooper"]
    return {
        "name": unit["name"],
        "models": models,
        "toughness": trooper["t"],
        "wounds": trooper["w"],
        "save": trooper["sv"],
        "leadership": trooper["ld"],
        "rules": unit["defending"],
    }


TARGET_PRESETS = {slug: as_target(unit, unit["models"][0]) for slug, unit in UNITS.items()}


def size(unit: Values) -> str:
    fewest, most = unit["models"]
    if most == 1:
        return f"One model, at {unit['points']} points"
    return f"{fewest} to {most} models, at {unit['points']} points each"


def _datasheet(unit: Values) -> Section:
    entries = [
        Entry("Size", size(unit)),
        Entry("Types", unit["types"]),
        Entry("Wargear", ", ".join(WARGEAR[slug] for slug in unit["wargear"])),
        Entry("Special rules", unit["special"]),
    ]
    for option in unit.get("options", ()):
        who = "The leader" if option.get("leader") else "One model"
        when = f" in a unit of {option['from']}" if "from" in option else ""
        choices = ", ".join(WARGEAR[slug] for slug in option["with"])
        text = f"{who}{when} may trade the {WARGEAR[option['replaces']]} for: {choices}."
        entries.append(Entry(option["label"], text))
    if "transports" in unit:
        entries.append(Entry("Transport", ", ".join(unit["transports"].values())))
    row = '{name}|{m}"|{ws}+|{bs}+|{s}|{t}|{w}|{a}|{ld}|{sv}+'
    return Section(
        f"Datasheet: {unit['name']}",
        entries,
        ["Model", "M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv"],
        [row.format(**unit[model]).split("|") for model in ("trooper", "leader") if model in unit],
    )


_ARMOURY = Section(
    "Armoury",
    columns=["Weapon", "Range", "Type", "S", "AP", "D", "Rules"],
    rows=[
        [
            weapon["name"],
            weapon.get("range", "Melee"),
            f"{weapon['type']} {weapon['attacks']}" if "type" in weapon else "Melee",
            str(weapon["strength"]),
            signed_number(weapon["ap"]) if weapon["ap"] else "0",
            str(weapon["damage"]),
            ", ".join(rule.replace("-", " ") for rule in weapon["rules"]),
        ]
        for weapon in WEAPONS.values()
    ],
)
REFERENCE = [
    *reference.sections(__file__, "codex.toml"),
    *map(_datasheet, UNITS.values()),
    _ARMOURY,
]
