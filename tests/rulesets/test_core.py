"""What holds in every rule set."""

import json
from collections import Counter
from contextlib import suppress
from fractions import Fraction as F
from math import comb, sqrt
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesets
from rulesets.core import reference
from tests.rulesets.by_hand import D6, chance, close, plus, slain, uniform

VENGIS = rulesets.get("vengis-9")
EVERY = pytest.mark.parametrize("ruleset", rulesets.RULESETS.values(), ids=rulesets.RULESETS)
HALF = {"skill": 4, "strength": 4}


def odds(weapons, situation=(), **target):
    question = {"weapons": weapons, "target": {"toughness": 4} | target, "situation": situation}
    return VENGIS.odds(question)


def test_the_six_rule_sets_are_found_with_the_default_first():
    assert list(rulesets.RULESETS) == [
        *("magranax", "chapter-approved", "eragorn", "total-realism", "vengis-8", "vengis-9")
    ]


def test_a_modifier_counts_once_on_a_die_and_once_on_its_re_roll():
    hits = chance(lambda first, second: (first if first - 1 >= 4 else second) - 1 >= 4, 2)
    result = odds([HALF | {"rules": ["reroll-failed-hits"]}], ["overwatch"])
    assert result.mean == close(hits / 2)


def test_no_die_is_re_rolled_twice():
    rules = ["reroll-failed-hits", "reroll-hit-ones", "crack-shot"]
    assert odds([HALF | {"rules": rules}]).mean == close(3 / 4 * 1 / 2)


def test_damage_beyond_what_kills_a_model_is_lost():
    result = odds([HALF | {"damage": 6}], models=3, wounds=2)
    assert result.slain.tolist() == close([3 / 4, 1 / 4, 0, 0])
    assert result.mean_wounds == close(2 / 4)


def test_mortal_wounds_carry_over():
    result = odds([HALF | {"damage": 5, "rules": ["power-weapon"]}], models=3, wounds=2, save=2)
    assert result.slain.tolist() == close([3 / 4, 0, 1 / 4, 0])


def test_a_save_of_7_is_no_save():
    assert odds([HALF], save="7+").mean == close(1 / 4)
    assert odds([HALF | {"ap": -1}], save=6).mean == close(1 / 4)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_weapons_land_in_the_order_listed(order):
    result = odds([HALF | {"damage": each, "attacks": 2} for each in order], models=3, wounds=2)
    attacks = [{each: plus(4) * plus(4)} for each in order for _ in range(2)]
    assert result.slain.tolist() == close(slain(attacks, [2, 2, 2]))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 40), st.integers(1, 6), st.integers(1, 4), st.integers(1, 5), st.booleans())
def test_small_and_large_attacks_both_agree_with_fractions(shots, models, wounds, leader, mortal):
    weapon = HALF | {"attacks": shots, "damage": "D3", "rules": ["power-weapon"] * mortal}
    result = odds([weapon], models=models, wounds=wounds, leader_wounds=leader)
    attack = uniform([1, 2, 3], plus(4) * plus(4))
    expected = slain([attack] * shots, [wounds] * (models - 1) + [leader], mortal)
    assert result.slain.tolist() == close(expected)


def test_a_random_number_of_attacks_agrees_with_icepool():
    shots = 3 @ (icepool.d6 + 1)
    kills = (shots @ ((icepool.d6 >= 4) & (icepool.d6 >= 4))).clip(0, 6)
    result = odds([HALF | {"models": 3, "attacks": "D6+1"}], models=6)
    assert result.slain.tolist() == close([kills.probability(n) for n in range(7)])
    assert result.at_least.tolist() == close([kills.probability(">=", n) for n in range(7)])


@pytest.mark.parametrize(
    ("weapon", "target", "mean"),
    [
        ({"models": 10, "strength": 4}, (5, 2, 3), 0.3258088331),
        (
            {
                "models": 10,
                "attacks": "D6",
                "strength": 5,
                "damage": "D3",
                "rules": ["reroll-hit-ones"],
            },
            (10, 3, 5),
            6.5788256549,
        ),
        (HALF | {"models": 200, "damage": "D6"}, (30, 4, 4), 15.6429871158),
    ],
)
def test_the_benchmarks_workloads_have_their_known_means(weapon, target, mean):
    unit = dict(zip(("models", "wounds", "save"), target, strict=True))
    assert odds([weapon], **unit).mean == pytest.approx(mean, abs=1e-9)


def test_an_attack_at_the_limits_is_still_exact():
    result = odds([HALF | {"models": 500, "attacks": 10}], models=500, wounds=3)
    ways = sum(comb(5000, hits) * 3 ** (5000 - hits) for hits in (1248, 1249, 1250))
    assert result.slain[416] == close(ways / 4**5000)
    assert result.slain.sum() == pytest.approx(1, abs=1e-10)


ROLLED = {
    "magranax": {"situation": ["heavy-cover", "fast-target"]},
    "eragorn": {"situation": ["in-the-way"], "weapons": [{"models": 20, "strength": 3}]},
    "vengis-9": {
        "weapons": [
            {"from": "bolt-pistol", "models": 6, "attacks": "D3", "rules": ["reroll-failed-hits"]},
            {"from": "power-fist", "attacks": 3, "user_strength": 4},
        ],
        "situation": ["heavy-cover"],
    },
    "total-realism": {
        "target": {"models": 5, "toughness": 3, "mount": "horse", "armour": "light"},
        "weapons": [{"from": "crossbow", "models": 14}],
        "situation": [],
    },
}


@EVERY
def test_rolling_agrees_with_the_odds(ruleset):
    question, random, rolls = ruleset.example | ROLLED.get(ruleset.slug, {}), Random(1), 1200
    exact = ruleset.odds(question)
    rolled = [ruleset.roll(question, random) for _ in range(rolls)]
    seen = Counter(each.slain for each in rolled)
    pairs = [(seen[count], p) for count, p in enumerate(exact.slain)]
    pairs.append((sum(each.morale_failed for each in rolled), exact.morale_failure))
    for times, p in pairs:
        assert abs(times - rolls * p) <= 4 * sqrt(rolls * p * (1 - p)) + 1


def test_a_rolled_attack_shows_every_die():
    weapon = HALF | {"models": 9, "attacks": "D6", "damage": "D6"}
    question = {"weapons": [weapon], "target": {"models": 99, "toughness": 4, "save": 5}}
    rolled = VENGIS.roll(question, Random(3))
    attacks, hits, wounds, saves, damage = rolled.volleys[0].throws
    assert len(attacks.faces) == 9 and set(attacks.faces) <= set(D6)
    assert len(hits.faces) == sum(attacks.faces)
    assert len(wounds.faces) == sum(face >= 4 for face in hits.faces)
    assert len(saves.faces) == sum(face >= 4 for face in wounds.faces)
    assert rolled.slain == len(damage.faces) == sum(face < 5 for face in saves.faces) > 0


@EVERY
def test_every_preset_makes_a_whole_question(ruleset):
    questions = [{"target": {"from": slug}} for slug in ruleset.target.presets]
    questions += [{"weapons": each["weapons"]} for each in ruleset.attackers.values()]
    wielder = {} if ruleset.slug == "eragorn" else {"user_strength": 3}
    questions += [{"weapons": [{"from": slug} | wielder]} for slug in ruleset.weapon.presets]
    for question in questions:
        assert ruleset.odds(ruleset.example | question).slain.sum() == close(1)


def anything(fields, random):
    """Values for some of the fields: mostly legal, sometimes at an edge, sometimes rubbish."""
    values = {}
    for field in fields:
        if random.random() < 0.01:
            values[field.key] = random.choice([[], {}, "²", "\0", -1, 1e99, float("nan"), [[1]], 0])
        elif field.kind == "flags":
            values[field.key] = [each for each in field.choices if random.random() < 0.3]
        elif field.kind == "choice":
            values[field.key] = random.choice([field.default, random.choice(list(field.choices))])
        else:
            for value in random.sample([0, 1, 2, 3, 4, 6, 10, -1, -4, "D3", "user", "A 7, B"], 12):
                with suppress(ValueError):
                    field.read(value)
                    values[field.key] = value
    return values


@EVERY
def test_any_question_gets_an_answer_or_a_refusal(ruleset):
    random, answered = Random(2), 0
    for turn in range(150):
        weapons = [anything(ruleset.weapon.fields, random)]
        target = anything(ruleset.target.fields, random)
        questions = [anything([ruleset.situation], random) | {"weapons": weapons, "target": target}]
        if ruleset.tests:
            test = random.choice(ruleset.tests)
            questions.append({"test": test.slug} | anything(test.fields, random))
        if ruleset.builders:
            builder = random.choice(ruleset.builders)
            questions.append({"unit": builder.slug} | anything(builder.fields, random))
        if (rules := ruleset.fights) and turn % 3 == 0:
            armed = {"weapons": weapons} if rules.weapon else {}
            sides = [anything(rules.side.fields, random) | armed for _ in range(2)]
            questions.append({"sides": sides} | anything(rules.options, random))
        for question in questions:
            with suppress(rulesets.BadInput):
                answer = rulesets.answer(question | {"ruleset": ruleset.slug})
                json.dumps(answer, allow_nan=False)
                if "morale_failure" in answer:
                    assert sum(answer["slain"]) == close(1) and min(answer["slain"]) >= 0
                if "wins" in answer:
                    whole = sum(answer["wins"]) + answer["draw"] + answer["unfinished"]
                    assert whole == pytest.approx(1, abs=1e-8)
                assert all(-1e-12 < p < 1 + 1e-12 for p in answer.get("chances", {}).values())
                answered += 1
    assert answered > (150 if ruleset.tests else 75)


def test_the_reference_is_searched_by_every_word_in_entries_and_tables():
    found = reference.search(VENGIS.reference, "THUNDER hammer")
    assert [entry.name for section in found for entry in section.entries] == ["Unwieldy"]
    assert [row[0] for section in found for row in section.rows] == ["Thunder hammer"]


def test_an_invulnerable_save_may_be_typed_with_two_plus_signs():
    assert odds([HALF], invulnerable="5++").mean == close(F(1, 4) * F(2, 3))


def test_an_empty_from_names_no_preset():
    assert odds([HALF | {"from": None}], **{"from": ""}).mean == close(1 / 4)


@pytest.mark.parametrize("blank", [None, ""])
def test_a_blank_key_beside_from_takes_the_named_profiles_value(blank):
    weapon = {"from": "fusion-gun", "ap": blank, "strength": blank, "damage": 2}
    target = {"from": "grey-hunters", "wounds": blank}
    result = rulesets.get("vengis-9").odds({"weapons": [weapon], "target": target})
    assert result.mean_wounds == close(2 * 4 / 6 * 5 / 6)


def test_from_is_refused_where_there_is_nothing_to_name():
    with pytest.raises(rulesets.BadInput, match=r"weapons\[0\].from: has nothing to name"):
        rulesets.get("magranax").odds({"weapons": [{"from": "bolter"}]})
