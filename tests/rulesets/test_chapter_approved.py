from fractions import Fraction as F

import pytest

import rulesets
from rulesets.chapter_approved import break_point, dawn_assault
from tests.rulesets.by_hand import close, fails_on_2d6, plus, slain

RULES = rulesets.get("chapter-approved")


def odds(weapon, situation="", **target):
    question = {"weapons": [{"skill": 3, "strength": 4} | weapon], "situation": situation.split()}
    return RULES.odds(question | {"target": {"models": 3, "toughness": 4} | target})


@pytest.mark.parametrize(
    ("ap", "situation", "target", "save"),
    [
        (4, "", {"save": 3}, 3),
        (3, "", {"save": 3}, 7),
        ("-", "", {"save": 6}, 6),
        (3, "crater", {"save": 3}, 5),
        (5, "crater", {"save": 3, "invulnerable": 4}, 3),
        (3, "crater melee", {"save": 3}, 7),
        (3, "", {"rules": ["terminator-armour"]}, 2),
        (2, "", {"rules": ["terminator-armour"]}, 5),
        (1, "", {"invulnerable": 4, "rules": ["force-field"]}, 4),
        (1, "melee", {"invulnerable": 4, "rules": ["force-field"]}, 7),
    ],
)
def test_a_model_takes_its_one_best_save(ap, situation, target, save):
    assert odds({"ap": ap}, situation, **target).mean == close((1 - plus(save)) / 4)


def test_shooting_hits_on_2_at_best():
    assert odds({"skill": 8}).mean == close(plus(2) / 2)


@pytest.mark.parametrize(("strength", "wounds", "damage"), [(6, 3, 2), (5, 4, 1)])
def test_instant_death_goes_by_toughness_before_bonuses(strength, wounds, damage):
    result = odds({"models": 4, "strength": strength}, toughness=3, toughness_bonus=2, wounds=2)
    assert result.slain.tolist() == close(slain([{damage: plus(wounds) / 2}] * 4, [2] * 3))


def test_night_pins_and_a_forced_march_breaks_on_any_loss():
    result = odds({"rules": ["ordnance"]}, "night forced-march trophy-racks", leadership=9)
    assert result.risks == close({"pinned": fails_on_2d6(6) / 4})
    assert result.morale_failure == close(F(1, 4))


def test_slave_snares_give_d6_hits():
    result = RULES.odds(
        {"weapons": [{"from": "slave-snares"}], "target": {"models": 6, "toughness": 3}}
    )
    assert result.mean == close(F(7, 2) * plus(3))


@pytest.mark.parametrize(
    ("test", "values", "key", "expected"),
    [
        ("jitters", {"rules": ["first-turn-attacker"]}, "falls-back", fails_on_2d6(8) / 2),
        ("pinning", {"rules": ["sniper", "barrage"]}, "pinned", fails_on_2d6(6)),
        ("getting-lost", {}, "lost", fails_on_2d6(7)),
        ("getting-lost", {"rules": ["daemon"]}, "lost", 0),
        ("reserves", {}, "there-by-turn-4", 1 - F(3, 6) * F(2, 6) * F(1, 6)),
        ("reserves", {"rules": ["road"]}, "there-by-turn-3", 1 - F(2, 6) * F(1, 6)),
        ("game-length", {}, "4-turns", F(1, 6)),
        ("game-length", {}, "6-turns", F(5, 12)),
        ("boarding", {"attacks": 2, "rules": ["scaling-nets"]}, "hits-the-vehicle", F(3, 4)),
        ("boarding", {"attacks": 2, "rules": ["scythes"]}, "takes-a-scythe-hit", F(11, 36)),
    ],
)
def test_quick_tests_match_the_dice(test, values, key, expected):
    assert RULES.test(test, values).chances[key] == close(expected)


@pytest.mark.parametrize(("rules", "inches"), [("", 12), ("road", 18), ("road,flying", 12)])
def test_a_forced_march_is_double_or_triple(rules, inches):
    assert RULES.test("forced-march", {"rules": rules}).facts["inches-marched"] == inches


def test_an_army_breaks_with_a_quarter_or_fewer_left():
    assert break_point.is_broken(40, 10) and not break_point.is_broken(40, 11)
    assert (break_point.break_point(43), break_point.losses_to_break(43)) == (10, 33)


def test_each_quarter_held_is_two_victory_points():
    assert dawn_assault.victory_points(3, 1) == (6, 2)
    with pytest.raises(rulesets.BadInput, match="4 quarters, not 5"):
        dawn_assault.victory_points(3, 2)


def test_upgrades_are_priced_for_the_vehicle():
    fitted = {"base_points": 100, "upgrades": ["night-shield", "screaming-jets", "horrorfex"]}
    assert RULES.build("ravager", fitted).points == 100 + 20 + 10 + 5
    assert RULES.build("raider", {"upgrades": ["night-shield", "slave-snares"]}).points == 30
    with pytest.raises(rulesets.BadInput, match="upgrades"):
        RULES.build("ravager", {"upgrades": ["slave-snares"]})
