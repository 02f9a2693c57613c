import re
from itertools import product

import pytest

import rulesets
from rulesets.core.dice import Dice
from tests.rulesets.by_hand import D6, close, uniform

PAIRS = list(product(D6, D6))


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("3", [3]),
        ("D6", D6),
        ("d3", [1, 2, 3]),
        ("D6+1", [2, 3, 4, 5, 6, 7]),
        ("3 + D3", [4, 5, 6]),
        ("2D6", [a + b for a, b in PAIRS]),
        ("2d6 − 1", [a + b - 1 for a, b in PAIRS]),
        ("2d6x2+3", [(a + b) * 2 + 3 for a, b in PAIRS]),
        ("2D6×3", [(a + b) * 3 for a, b in PAIRS]),
        ("2 x D3", [2, 4, 6]),
        ("D6+D6", [a + b for a, b in PAIRS]),
        ("D3–2", [0, 0, 1]),
        ("\u00a0Ｄ６ ", D6),
    ],
)
def test_dice_are_read_as_people_type_them(typed, totals):
    dice = Dice.parse(typed)
    assert dice.totals() == close(uniform(totals))
    assert Dice.parse(str(dice)) == dice


def ask(weapon=(), target=(), **more):
    return rulesets.answer(
        {
            "ruleset": "vengis-9",
            "weapons": [{"skill": 3, "strength": 8, "ap": -1} | dict(weapon)],
            "target": {"toughness": 4, "save": 3} | dict(target),
        }
        | more
    )


@pytest.mark.parametrize(
    "weapon",
    [
        {"skill": "3+"},
        {"skill": 3.0},
        {"ap": "−1"},
        {"ap": "–1"},
        {"strength": "×2", "user_strength": 4},
        {"strength": "X2", "user_strength": "4"},
        {"strength": "+1", "user_strength": 7},
        {"strength": "User", "user_strength": 8},
    ],
)
def test_stats_are_read_as_people_type_them(weapon):
    assert ask(weapon)["mean"] == close(4 / 6 * 5 / 6 * 3 / 6)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"weapon": {"attacks": "9999999d6"}}, "weapons[0].attacks: “9999999d6” can come to more"),
        ({"weapon": {"attacks": "9" * 9999}}, "weapons[0].attacks: “999"),
        ({"weapon": {"attacks": "2 6"}}, "weapons[0].attacks: “2 6” is not a number or dice"),
        ({"weapon": {"attacks": "D6+"}}, "weapons[0].attacks: “D6+” is not"),
        ({"weapon": {"damage": "D0"}}, "weapons[0].damage: “D0” needs at least one die"),
        ({"weapon": {"damage": "-1"}}, "weapons[0].damage: “-1” is below 0"),
        ({"weapon": {"models": 500, "attacks": "2D6"}}, "6,000 attacks; the limit is 5,000"),
        ({"weapon": {"models": True}}, "weapons[0].models: “True” is not a whole number"),
        ({"weapon": {"models": 1.5}}, "weapons[0].models: “1.5” is not a whole number"),
        ({"weapon": {"ap": 2}}, "weapons[0].ap: must be from -10 to 0"),
        ({"weapon": {"strength": "user"}}, "weapons[0].user_strength: is needed"),
        ({"weapon": {"rules": ["meltaa"]}}, "did you mean “melta”?"),
        ({"weapon": {"strenght": 3}}, "weapons[0].strenght: “strenght” is not known here"),
        ({"target": {"toughness": None}}, "target.toughness: is missing"),
        ({"target": {"models": 501}}, "target.models: must be from 1 to 500"),
        ({"target": {"models": 500, "wounds": 4}}, "target.wounds: come to 2,000 in the unit"),
        ({"situation": {"melee": True}}, "situation: an object is not a list"),
        ({"weapons": []}, "weapons: must have from 1 to 12 entries"),
        ({"ruleset": "vengis"}, "ruleset: “vengis” is not known here"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(question, message):
    with pytest.raises(rulesets.BadInput, match=re.escape(message)):
        ask(**question)
