"""A builder for each of the game's profiles."""

from functools import partial

from rulesets.core import fields, limits
from rulesets.core.fields import Field, Values
from rulesets.core.ruleset import Builder, Unit
from rulesets.eragorn import profiles
from rulesets.eragorn.profiles import DATA, PROFILES, SPELLS

UNITS: dict[str, Values] = DATA["units"]
OPTIONS: dict[str, Values] = DATA["options"]


def equipped(slug: str, options: frozenset[str]) -> Values:
    """The profile of one of the unit's models, with its options."""
    model = dict(PROFILES[UNITS[slug]["profile"]])
    model["defence"] += "shield" in options
    if "pike" in options:
        model["striking"] = ["pike"]
    if "bow" in options:
        model["shoots"] = "bow"
    if "horse" in options:
        model["rules"] = [*model.get("rules", ()), "horseman"]
    return model


def _details(slug: str, model: Values, options: frozenset[str]) -> list[tuple[str, str]]:
    chosen = [option["name"] for each, option in OPTIONS.items() if each in options]
    details = {
        "Wargear": ", ".join([*UNITS[slug].get("wargear", ()), *chosen]),
        **{stat.title(): str(model[stat]) for stat in ("strength", "defence", "attacks", "wounds")},
        "Exhaustion": str(model["exhaustion"]),
        "Arrows": str(model["arrows"]) if "shoots" in model else "",
        "Morale": "{wavering} / {panic}".format(**model),
        "Spells": ", ".join(SPELLS[each]["name"] for each in model.get("spells", ())),
        "Special rules": UNITS[slug].get("special", ""),
    }
    if "horse" in options:
        details["Horse"] = "{wounds} wounds and {exhaustion} exhaustion".format(**PROFILES["horse"])
    return [(label, text) for label, text in details.items() if text]


def _build(slug: str, values: Values) -> Unit:
    models, options = values.get("models", 1), values.get("options", frozenset())
    model = equipped(slug, options) | {"name": values["name"]}
    each = values.get("points", model.get("points", 0))
    for option in (OPTIONS[key] for key in options):
        each += option["points"] if "points" in option else values["horse_points"]
    model["points"] = models * each
    side = profiles.as_duellist(model)
    if "horse" in options:
        side["rules"] = [*side["rules"], "horseman"]
        side["exhaustion"] += PROFILES["horse"]["exhaustion"]
    return Unit(
        values["name"],
        UNITS[slug]["role"],
        models,
        model["points"],
        _details(slug, model, options),
        attacks={
            kind: attack | {"weapons": [attack["weapons"][0] | {"models": models}]}
            for kind, attack in profiles.attacks(model).items()
        },
        target=profiles.as_target(model) | {"models": models},
        side=side,
    )


def _fields(unit: Values) -> list[Field]:
    profile = PROFILES[unit["profile"]]
    asked = [fields.text("name", "Name", unit["name"])]
    if (most := profile.get("most", limits.FIGHT_MODELS)) > 1:
        asked.append(fields.number("models", "Models", 1, most, unit.get("models", 1)))
    if "points" not in profile:
        asked.append(fields.number("points", "Agreed points a model", 0, 10_000, 0))
    if offered := unit.get("options"):
        labels = {
            slug: option["name"] + (f" ({option['points']})" if "points" in option else "")
            for slug, option in OPTIONS.items()
            if slug in offered
        }
        asked.append(fields.flags("options", "Options", labels))
        asked.append(fields.number("horse_points", "Agreed points a horse", 0, 1000, 0))
    return asked


BUILDERS = [
    Builder(
        slug,
        unit["name"],
        unit["about"],
        _fields(unit),
        partial(_build, slug),
        PROFILES[unit["profile"]].get("most"),
    )
    for slug, unit in UNITS.items()
]
