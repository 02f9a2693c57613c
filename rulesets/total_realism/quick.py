from rulesets.core import classic, fields
from rulesets.core.chance import d6, successes, two_d6_at_most
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.quick import LEADERSHIP_TEST
from rulesets.core.ruleset import QuickTest, Result
from rulesets.total_realism import armoury, breaking, kit
from rulesets.total_realism.formations import ARMS, FORMATIONS, OBSTACLES

STAKES_STRENGTH = 4


def _formation(values: Values) -> Result:
    formation = FORMATIONS[values["formation"]]
    if values["models"] < formation.fewest:
        raise BadInput("models", f"must be at least {formation.fewest} for this formation")
    if values["armed_with"] != "suitable" and not formation.is_armed([values["armed_with"]]):
        raise BadInput("armed_with", f"does not suit this formation, which needs {formation.needs}")
    for obstacle in (*formation.barred_by, "undisciplined"):
        if obstacle in values["rules"]:
            cause = f"bar this formation: the unit {OBSTACLES[obstacle].lower()}"
            raise BadInput("rules", cause)
    forms = two_d6_at_most(values["leadership"])
    return Result({"forms-up": forms, "loses-the-phase": 1 - forms}, {"needs": formation.needs})


def _combat(values: Values) -> Result:
    own, enemy = (values[f"{s}wounds_dealt"] + values[f"{s}combat_bonus"] for s in ("", "enemy_"))
    flees = float(breaking.breaks(values["leadership"], enemy - own))
    facts = {"score": own, "enemy-score": enemy, "must-test": enemy > own}
    return Result({"holds": 1 - flees, "breaks": flees}, facts)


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
        "A formation takes enough models, the right arms and a Leadership test. "
        "A failure wastes the phase.",
        [
            fields.choice(
                "formation",
                "Formation",
                {slug: formation.name for slug, formation in FORMATIONS.items()},
                "spear-wall",
            ),
            fields.number("models", "Models", 1, 500, 20),
            fields.choice(
                "armed_with",
                "Armed with",
                {"suitable": "What it needs"}
                | {slug: arms.capitalize() for slug, arms in ARMS.items()}
                | {"other": "Something else"},
                "suitable",
            ),
            classic.LEADERSHIP,
            fields.flags("rules", "Rules", OBSTACLES),
        ],
        _formation,
    ),
    QuickTest(
        "combat",
        "Who won a combat",
        "Each side scores its wounds dealt and its bonus for ranks, standards and the like. The "
        "loser tests Leadership, less the difference.",
        [
            fields.number("wounds_dealt", "Wounds dealt", 0, 500, 1),
            fields.number("enemy_wounds_dealt", "Wounds suffered", 0, 500, 3),
            fields.number("combat_bonus", "Combat bonus", 0, 20, 0),
            fields.number("enemy_combat_bonus", "Enemy's bonus", 0, 20, 0),
            classic.LEADERSHIP,
        ],
        _combat,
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
