from fractions import Fraction as F

import pytest

import rulesets
from tests.rulesets.by_hand import close, fails_on_2d6, plus, slain, uniform

RULES = rulesets.get("magranax")


def odds(weapon, situation="", **target):
    question = {"weapons": [{"skill": 3, "strength": 4} | weapon], "situation": situation.split()}
    return RULES.odds(question | {"target": {"models": 8, "toughness": 4} | target})


@pytest.mark.parametrize(
    ("weapon", "situation", "hits"),
    [
        ({}, "", F(3, 6)),
        ({}, "light-cover", F(2, 6)),
        ({}, "heavy-cover fast-target", F(1, 6) * F(3, 6)),
        ({}, "heavy-cover fast-target hit-and-run", F(1, 6) * F(2, 6)),
        ({"skill": 1}, "heavy-cover fast-target", F(1, 36)),
        ({"skill": 1}, "heavy-cover fast-target hit-and-run", 0),
        ({"skill": 1, "rules": ["reroll-failed-hits"]}, "light-cover", 1 - F(11, 12) ** 2),
        ({"skill": 5, "hit_modifier": "+2"}, "", F(5, 6)),
        ({"rules": ["targeter"]}, "", F(4, 6)),
        ({"skill": 6, "rules": ["targeter"]}, "light-cover", F(4, 6)),
        ({"rules": ["rapid-fire"]}, "", 2 * F(2, 6)),
        ({"rules": ["rapid-fire", "veteran"]}, "", 2 * F(3, 6)),
        ({"rules": ["rapid-fire"]}, "moved", F(3, 6)),
    ],
)
def test_shooting_hits_on_7_minus_bs(weapon, situation, hits):
    assert odds(weapon, f"{situation} away-from-cover").mean == close(hits / 2)


@pytest.mark.parametrize(("own", "enemy", "needs"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5)])
def test_melee_compares_weapon_skills_and_ignores_cover(own, enemy, needs):
    result = odds({"skill": own}, "melee heavy-cover", weapon_skill=enemy)
    assert result.mean == close(plus(needs) / 2)


@pytest.mark.parametrize(
    ("toughness", "needs"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 6), (8, 7)]
)
def test_the_classic_wound_chart(toughness, needs):
    assert odds({}, toughness=toughness).mean == close(plus(needs) / 2)


@pytest.mark.parametrize(
    ("rule", "situation", "target", "hits", "cover"),
    [
        ("veteran", "light-cover", {}, plus(5), 6),
        ("veteran", "heavy-cover", {}, plus(6), 5),
        ("blast", "heavy-cover", {}, plus(6), 6),
        ("flamer", "heavy-cover", {}, 1, 7),
        ("flamer", "heavy-cover", {"shield_save": 4}, 1, 6),
        ("veteran", "heavy-cover", {"rules": ["vehicle"]}, plus(6), 7),
    ],
)
def test_the_cover_save_follows_a_failed_armour_save(rule, situation, target, hits, cover):
    result = odds({"save_modifier": -1, "rules": [rule]}, situation, save=3, **target)
    assert result.mean == close(hits * plus(4) * (1 - plus(4)) * (1 - plus(cover)))


def test_a_sorcerers_pistols_are_stronger_at_short_range():
    weapon = {"rules": ["thousand-sons-pistol"]}
    assert odds(weapon, "short-range").mean == close(plus(4) * plus(3))
    assert odds(weapon).mean == close(plus(4) * plus(4))


@pytest.mark.parametrize(
    ("kind", "wounds", "gets_through"),
    [(1, 3, plus(2) * (1 - plus(4))), (2, 6, plus(5) * (1 - plus(3))), (3, 1, 0)],
)
def test_the_three_kinds_of_building(kind, wounds, gets_through):
    weapon = {"models": 5, "strength": 9, "damage": "D3"}
    result = RULES.odds({"weapons": [weapon], "target": {"from": f"building-{kind}"}})
    expected = slain([uniform([1, 2, 3], gets_through / 2)] * 5, [wounds])
    assert result.slain.tolist() == close(expected)


def test_morale_is_tested_after_losing_a_quarter():
    lost = slain([{1: F(1, 4)}] * 9, [1] * 8)
    assert odds({"models": 9}).morale_failure == close(sum(lost[2:8]) * fails_on_2d6(7))


def test_hit_and_run_is_harder_for_each_attacker_fallen():
    result = RULES.test("hit-and-run", {"leadership": 9, "fallen": 3})
    assert result.chances["stays-in-combat"] == close(fails_on_2d6(6))


@pytest.mark.parametrize(("inches", "lost"), [(12, 0), (13, F(1, 3)), (20, F(1, 3)), (21, F(1, 2))])
def test_warp_spiders_risk_more_on_longer_jumps_and_cost_double(inches, lost):
    result = RULES.test("warp-jump", {"distance": inches, "models": 3, "points": 25})
    assert result.spread.tolist() == close(slain([{1: lost}] * 3, [1] * 3))
    assert result.facts["campaign-points"] == 150
