from rulesets.core import classic, fields
from rulesets.core.attack import Nerve
from rulesets.core.chance import d6, two_d6_at_most
from rulesets.core.dice import D6, TWO_D6
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.quick import LEADERSHIP_TEST, REROLL
from rulesets.core.ruleset import QuickTest, Result

MOVE = fields.number("move", "Move", 0, 48, 6)
DISTANCE = fields.number("distance", "Inches away", 1, 72, 9)
NERVE_RULES = {"reroll": "Know No Fear or a Wolf Standard", "fearless": "Fearless"}


def _charge(values: Values) -> Result:
    short = two_d6_at_most(values["distance"] - 1)
    short = short**2 if "reroll" in values["rules"] else short
    return Result({"reaches": 1 - short, "falls-short": short})


def _advance(values: Values) -> Result:
    reaches = d6(values["distance"] - values["move"])
    moved = D6.add(values["move"]).chances()
    return Result({"reaches": reaches}, spread=moved, spread_of="Inches moved")


def _fall_back(values: Values) -> Result:
    goes = two_d6_at_most(values["leadership"])
    outcomes = {"gets-away": goes, "fails-the-test": 1 - goes}
    if values["pursuit"] != "none":
        outrun = TWO_D6.totals().items()
        caught = goes * sum(p * d6(inches - values["enemy_move"]) for inches, p in outrun)
        outcomes["gets-away"] -= caught
        outcomes["held-by-the-route" if values["pursuit"] == "route" else "swept"] = caught
    return Result(outcomes)


def _failure(values: Values, penalty: int) -> float:
    rules = values["rules"]
    nerve = Nerve(values["leadership"] - penalty - ("ancient-doom" in rules), "reroll" in rules)
    return 0.0 if "fearless" in rules else nerve.failure


def _morale(values: Values) -> Result:
    models, lost = values["models"], values["lost"]
    if lost > models:
        raise BadInput("lost", f"is more than the unit's {models} models")
    tested = 0 < lost < models
    failure = _failure(values, 2 if lost * 2 > models else 1) if tested else 0.0
    return Result({"fails": failure}, {"must-test": tested})


def _terror(values: Values) -> Result:
    return Result({"falls-back": _failure(values, 2)})


def _dangerous_terrain(values: Values) -> Result:
    wounded = (1 - d6(min(values["save"], values["invulnerable"]))) / 6
    return Result({"loses-a-wound": wounded, "gets-across": d6(values["distance"])})


def _night_sight(values: Values) -> Result:
    sight = TWO_D6.doubled() if "acute-senses" in values["rules"] else TWO_D6
    chances = sight.add(values["skill"]).chances()
    sees = float(chances[values["distance"] :].sum())
    return Result({"sees-the-target": sees}, spread=chances, spread_of="Inches seen")


TESTS = [
    QuickTest(
        "charge",
        "Charge",
        "2D6 inches. Inspiring Presence, Ancient Rivalry and the Blackmanes re-roll a failure.",
        [
            fields.number("distance", "Inches to cover", 1, 12, 7),
            REROLL,
        ],
        _charge,
    ),
    QuickTest("advance", "Advance", "The move and D6 inches more.", [MOVE, DISTANCE], _advance),
    QuickTest(
        "fall-back",
        "Fall back",
        "A Leadership test, then 2D6 inches. The enemy catches up if D6 plus its move is as far.",
        [
            classic.LEADERSHIP,
            fields.number("enemy_move", "Enemy's move", 0, 48, 6),
            fields.choice(
                "pursuit",
                "The enemy",
                {"route": "Routes", "sweep": "Sweeps", "none": "Stays"},
                "route",
            ),
        ],
        _fall_back,
    ),
    QuickTest(
        "morale",
        "Morale",
        "Leadership −1 after losing up to half of the unit, and −2 after more.",
        [
            classic.LEADERSHIP,
            fields.number("models", "Models", 1, 500, 10),
            fields.number("lost", "Models lost", 0, 500, 3),
            fields.flags(
                "rules", "Rules", NERVE_RULES | {"ancient-doom": "Ancient Doom, near Slaanesh"}
            ),
        ],
        _morale,
    ),
    LEADERSHIP_TEST,
    QuickTest(
        "terrifying-presence",
        "Terrifying Presence",
        "A unit that the Avatar charges tests morale at −2, and falls back if it fails.",
        [classic.LEADERSHIP, fields.flags("rules", "Rules", NERVE_RULES)],
        _terror,
    ),
    QuickTest(
        "dangerous-terrain",
        "Dangerous terrain",
        "The unit moves D6 inches, and on a 1 takes a wound that it may save.",
        [
            fields.number("distance", "Inches to cross", 1, 12, 3),
            classic.SAVE,
            classic.INVULNERABLE,
        ],
        _dangerous_terrain,
    ),
    QuickTest(
        "night-sight",
        "Night sight",
        "2D6 inches plus the BS figure. Acute Senses doubles the dice.",
        [
            fields.number("distance", "Inches away", 1, 72, 12),
            fields.number("skill", "BS", 2, 6, 3),
            fields.flags("rules", "Rules", {"acute-senses": "Acute Senses"}),
        ],
        _night_sight,
    ),
]
