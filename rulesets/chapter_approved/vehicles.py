"""Dark Eldar vehicles and their upgrades."""

from rulesets.chapter_approved.attack import DATA
from rulesets.core import fields
from rulesets.core.fields import Values
from rulesets.core.reference import Section
from rulesets.core.ruleset import Builder, Unit

UPGRADES: dict[str, Values] = DATA["upgrades"]


def _builder(slug: str) -> Builder:
    legal = {key: upgrade for key, upgrade in UPGRADES.items() if slug in upgrade}

    def build(values: Values) -> Unit:
        fitted = [upgrade for key, upgrade in legal.items() if key in values["upgrades"]]
        points = values["base_points"] + sum(upgrade[slug] for upgrade in fitted)
        details = [(upgrade["name"], upgrade["effect"]) for upgrade in fitted]
        return Unit(values["name"], "support", 1, points, details, vehicle=True)

    prices = {key: f"{upgrade['name']} ({upgrade[slug]})" for key, upgrade in legal.items()}
    return Builder(
        slug,
        slug.title(),
        "A Dark Eldar vehicle, with its upgrades",
        [
            fields.text("name", "Name", slug.title()),
            fields.number("base_points", "Points in your codex", 0, 1000, 0),
            fields.flags("upgrades", "Upgrades", prices),
        ],
        build,
    )


BUILDERS = [_builder("raider"), _builder("ravager")]
TABLE = Section(
    "Dark Eldar vehicle upgrades",
    columns=["Upgrade", "Raider", "Ravager", "Effect"],
    rows=[
        [each["name"], str(each["raider"]), str(each.get("ravager", "–")), each["effect"]]
        for each in UPGRADES.values()
    ],
)
