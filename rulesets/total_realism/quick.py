from rulesets.core import classic, fields
from rulesets.core.chance import d6, successes, two_d6_at_most
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.quick import LEADERSHIP_TEST
from rulesets.core.ruleset import QuickTest, Result
from rulesets.total_realism import armoury, kit

FEWEST_MODELS = {
    "spear-wall": 15,
    "shield-wall": 15,
    "volley-fire": 15,
    "drill-fire": 10,
    "schiltrom": 9,
}
STAKES_STRENGTH = 4


def _formation(values: Values) -> Result:
    fewest = FEWEST_MODELS[values["formation"]]
    if values["models"] < fewest:
        raise BadInput("models", f"must be at least {fewest} for this formation")
    forms = two_d6_at_most(values["leadership"])
    return Result({"forms-up": forms, "loses-the-phase": 1 - forms})


def _spear_wall(values: Values) -> Result:
    return Result({"charges": two_d6_at_most(values["leadership"])})


def _panic(values: Values) -> Result:
    needs = values["leadership"] - ("mounted-under-gunfire" in values["rules"])
    return Result({"panics": 1 - two_d6_at_most(needs)})


def _stakes(values: Values) -> Result:
    wounds = d6(classic.wound_needs(STAKES_STRENGTH, armoury.MOUNTS[values["mount"]]["t"]))
    saves = d6(max(kit.mount_save(values) + STAKES_STRENGTH - 3, 2))
    hurt = wounds * (1 - saves)
    spread = successes({values["models"]: 1.0}, hurt)
    return Result({"each-mount-is-wounded": hurt}, spread=spread, spread_of="Mounts wounded")


TESTS = [
    QuickTest(
        "formation",
        "Form up",
        "A formation takes enough models and a Leadership test. A failure wastes the phase.",
        [
            fields.choice(
                "formation",
                "Formation",
                {slug: slug.replace("-", " ").capitalize() for slug in FEWEST_MODELS},
                "spear-wall",
            ),
            fields.number("models", "Models", 1, 500, 20),
            classic.LEADERSHIP,
        ],
        _formation,
    ),
    QuickTest(
        "charge-a-spear-wall",
        "Charge a spear wall",
        "Cavalry must pass a test on the riders' Leadership.",
        [classic.LEADERSHIP],
        _spear_wall,
    ),
    QuickTest(
        "panic",
        "Panic",
        "After losing a quarter to shooting, any loss to blackpowder, or thrown axes.",
        [
            classic.LEADERSHIP,
            fields.flags("rules", "Rules", {"mounted-under-gunfire": "Mounted, under gunfire"}),
        ],
        _panic,
    ),
    QuickTest(
        "stakes",
        "Charge through stakes",
        "Each mount takes a Strength 4 hit.",
        [
            fields.number("models", "Models", 1, 500, 5),
            armoury.pick("mount", "Mount", armoury.MOUNTS, "warhorse"),
            armoury.pick("barding", "Barding", armoury.BARDING),
        ],
        _stakes,
    ),
    LEADERSHIP_TEST,
]
