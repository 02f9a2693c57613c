from rulesets.core import classic, fields
from rulesets.core.chance import d6, successes, two_d6_at_most
from rulesets.core.dice import D6
from rulesets.core.fields import Values
from rulesets.core.quick import LEADERSHIP_TEST
from rulesets.core.ruleset import QuickTest, Result
from rulesets.magranax.builders import WARP_SPIDERS_COST


def _hit_and_run(values: Values) -> Result:
    needs = values["leadership"] - values["fallen"]
    away = two_d6_at_most(needs)
    return Result({"gets-away": away, "stays-in-combat": 1 - away}, {"tests-on": needs})


def _warp_jump(values: Values) -> Result:
    distance, models = values["distance"], values["models"]
    lost = 0.0 if distance <= 12 else d6(5) if distance <= 20 else d6(4)
    spread = successes({models: 1.0}, lost)
    return Result(
        {"each-is-lost": lost, "all-arrive": float(spread[0])},
        {"campaign-points": WARP_SPIDERS_COST * values["points"] * models}
        if values["points"]
        else {},
        spread,
        "Models lost",
    )


def _fleet_of_foot(values: Values) -> Result:
    return Result({"reaches": d6(values["distance"])}, spread=D6.chances(), spread_of="Inches run")


TESTS = [
    QuickTest(
        "hit-and-run",
        "Hit and run",
        "After the combat, a Leadership test at −1 for each attacker who fell. The odds of a fight"
        " work out the combat, this test and the shots that follow.",
        [classic.LEADERSHIP, fields.number("fallen", "Attackers fallen", 0, 50, 0)],
        _hit_and_run,
    ),
    QuickTest(
        "warp-jump",
        "Warp spider jump",
        'Safe to 12". Each model is lost on 5+ up to 20", and on 4+ beyond. They cost double.',
        [
            fields.number("models", "Models", 1, 100, 5),
            fields.number("distance", "Inches", 1, 120, 18),
            fields.number("points", "Usual points each", 0, 1000, 0),
        ],
        _warp_jump,
    ),
    QuickTest(
        "fleet-of-foot",
        "Fleet of foot",
        "In place of shooting, Dark Eldar can move a further D6 inches.",
        [fields.number("distance", "Inches needed", 1, 12, 3)],
        _fleet_of_foot,
    ),
    LEADERSHIP_TEST,
]
