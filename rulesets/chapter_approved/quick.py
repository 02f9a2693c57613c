import numpy as np

from rulesets.chapter_approved import dawn_assault
from rulesets.chapter_approved.attack import PINNING, pinning_penalty
from rulesets.chapter_approved.break_point import break_point, is_broken, losses_to_break
from rulesets.core import classic, fields
from rulesets.core.chance import d6, successes, two_d6_at_most
from rulesets.core.dice import TWO_D6
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.quick import LEADERSHIP_TEST
from rulesets.core.ruleset import QuickTest, Result

RESERVE_ROLLS = {2: 4, 3: 3, 4: 2, 5: 2, 6: 2}


def _break_point(values: Values) -> Result:
    models, lost = values["models"], values["lost"]
    if lost > models:
        raise BadInput("lost", f"is more than the army's {models:,} models")
    return Result(
        facts={
            "broken": is_broken(models, models - lost),
            "break-point": break_point(models),
            "more-losses-to-break": max(losses_to_break(models) - lost, 0),
        }
    )


def _jitters(values: Values) -> Result:
    steady = two_d6_at_most(values["leadership"] + ("first-turn-attacker" in values["rules"]))
    shaken = (1 - steady) / 2
    return Result({"steady": steady, "cannot-move": shaken, "falls-back": shaken})


def _pinning(values: Values) -> Result:
    rules = values["rules"]
    needs = values["leadership"] - pinning_penalty(rules) - ("trophy-racks" in rules)
    return Result({"pinned": 1 - two_d6_at_most(needs)}, {"tests-on": needs})


def _getting_lost(values: Values) -> Result:
    lost = 0.0 if "daemon" in values["rules"] else 1 - two_d6_at_most(values["leadership"])
    return Result({"lost": lost})


def _forced_march(values: Values) -> Result:
    rules = values["rules"]
    pace = 3 if "road" in rules and "flying" not in rules else 2
    return Result(
        facts={"inches-marched": values["move"] * pace},
        spread=TWO_D6.chances(),
        spread_of="Inches fallen back after a loss to shooting",
    )


def _reserves(values: Values) -> Result:
    bonus = values["bonus"] + ("road" in values["rules"])
    waiting, chances = 1.0, {}
    for turn, needs in RESERVE_ROLLS.items():
        waiting *= 1 - d6(needs - bonus)
        chances[f"there-by-turn-{turn}"] = 1 - waiting
    return Result(chances)


def _game_length(values: Values) -> Result:
    reached = [1.0]
    for needs in dawn_assault.FURTHER_TURNS:
        reached.append(reached[-1] * d6(needs))
    ends = -np.diff([*reached, 0.0])
    return Result(
        {f"{turns}-turns": float(p) for turns, p in enumerate(ends, dawn_assault.SURE_TURNS)}
    )


def _boarding(values: Values) -> Result:
    attacks, rules = {values["attacks"]: 1.0}, values["rules"]
    uncut = (5 / 6) ** values["attacks"] if "scythes" in rules else 1.0
    hits = successes(attacks, d6(4 if "scaling-nets" in rules else 6))
    return Result(
        {"hits-the-vehicle": 1 - float(hits[0]), "takes-a-scythe-hit": 1 - uncut},
        spread=hits,
        spread_of="Hits on the vehicle",
    )


TESTS = [
    QuickTest(
        "break-point",
        "Break point",
        "An army with a quarter of its models or fewer left is broken. If both break, they draw.",
        [
            fields.number("models", "Models at the start", 1, 10_000, 50),
            fields.number("lost", "Models lost", 0, 10_000, 0),
        ],
        _break_point,
    ),
    QuickTest(
        "jitters",
        "The jitters",
        "At night each unit tests Leadership. A failure cannot move on 1–3, and falls back on 4–6.",
        [
            classic.LEADERSHIP,
            fields.flags("rules", "Rules", {"first-turn-attacker": "Attacker, in the first turn"}),
        ],
        _jitters,
    ),
    QuickTest(
        "pinning",
        "Pinning",
        "At night all shooting pins: −1 Leadership for snipers and barrages, −2 for ordnance.",
        [
            classic.LEADERSHIP,
            fields.flags("rules", "Shot by", PINNING | {"trophy-racks": "Trophy racks near"}),
        ],
        _pinning,
    ),
    QuickTest(
        "getting-lost",
        "Getting lost",
        "At night, models out of cohesion are removed unless they pass a Leadership test.",
        [classic.LEADERSHIP, fields.flags("rules", "Rules", {"daemon": "Daemons"})],
        _getting_lost,
    ),
    QuickTest(
        "forced-march",
        "Forced march",
        'With no enemy within 24", twice the move, or three times on a road.',
        [
            fields.number("move", "Move", 1, 48, 6),
            fields.flags("rules", "Rules", {"road": "On a road", "flying": "Skimmer or jump pack"}),
        ],
        _forced_march,
    ),
    QuickTest(
        "reserves",
        "Reserves",
        "A unit arrives on 4+ in turn 2, 3+ in turn 3 and 2+ after that. A road adds 1.",
        [
            fields.number("bonus", "Bonus", 0, 6, 0, hint="from bastions"),
            fields.flags("rules", "Rules", {"road": "Enters by a road"}),
        ],
        _reserves,
    ),
    QuickTest(
        "game-length",
        "Dawn Assault's length",
        "Four turns, a fifth on 2+, and then a sixth on 4+.",
        [],
        _game_length,
    ),
    QuickTest(
        "boarding",
        "Attacking a Raider",
        "It is hit on a 6, or on 4+ with scaling nets. Scythes answer each 1 with an S5 hit.",
        [
            fields.number("attacks", "Attacks", 1, 500, 10),
            fields.flags("rules", "It has", {"scaling-nets": "Scaling nets", "scythes": "Scythes"}),
        ],
        _boarding,
    ),
    LEADERSHIP_TEST,
]
