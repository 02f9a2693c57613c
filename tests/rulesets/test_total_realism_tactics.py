"""Second weapons, the charge, formations, war machines and break tests."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import sqrt
from random import Random

import pytest

import rulesets
from tests.rulesets.by_hand import close, fails_on_2d6, fight, land, plus, slain
from tests.rulesets.test_total_realism import RULES, details, odds, ranks


def refused(ask, *question, **more):
    with pytest.raises(rulesets.BadInput) as refusal:
        ask(*question, **more)
    return str(refusal.value)


def test_a_repeater_ballistas_strength_worsens_the_save():
    assert odds("repeater-ballista", armour="full-plate").mean == close(F(5, 18))
    own = {"strength": 4, "rules": ["siege"]}
    question = {"weapons": [own], "target": {"toughness": 3, "armour": "full-plate"}}
    assert RULES.odds(question).mean == close(plus(4) * plus(3) * (1 - plus(3)))


@pytest.mark.parametrize(
    "machine",
    [
        "onager",
        "mangonel",
        "trebuchet",
        "cannon",
        "great-cannon",
        "mortar",
        "bombard",
        "falconet",
        "ballista",
    ],
)
def test_no_other_machine_allows_a_save(machine):
    assert odds(machine, armour="full-plate").mean == close(odds(machine).mean)


def test_a_dash_for_armour_reduction_is_none_whatever_the_strength():
    bow = {"from": "longbow", "attacks": 1, "user_strength": 5}
    question = {"weapons": [bow], "target": {"toughness": 3, "armour": "heavy"}}
    assert RULES.odds(question | {"situation": "long-range"}).mean == close(
        plus(5) * plus(2) * (1 - plus(4))
    )


@pytest.mark.parametrize(
    "unit",
    [
        {"rules": "spear-wall", "models": 3, "weapon": "handblunt"},
        {"rules": "spear-wall", "models": 14, "weapon": "pike"},
        {"rules": "spear-wall", "models": 14},
        {"rules": "spear-wall", "models": 15, "mount": "horse"},
        {"rules": "spear-wall", "models": 15, "weapon": "spearaxe-as-axe"},
        {"rules": "shield-wall", "models": 15},
        {"rules": "shield-wall", "models": 14, "shield": "shield"},
    ],
)
def test_a_wall_needs_15_models_with_its_arms(unit):
    assert refused(odds, "spear", "melee", target=unit).startswith("target.rules: cannot")
    assert "at least 15 models with" in refused(RULES.fight, {"sides": [{}, unit]})


@pytest.mark.parametrize(
    ("weapon", "situation", "models", "cause"),
    [
        ("crossbow", "drill-fire", 9, "at least 10 models with bows, crossbows or arquebuses"),
        ("sling", "drill-fire", 10, "with bows"),
        ("pistol", "drill-fire", 10, "with bows"),
        ("crossbow", "drill-fire moved", 10, "have not moved"),
        ("longbow", "volley-fire", 14, "at least 15 models with bows"),
        ("crossbow", "volley-fire", 15, "with bows"),
        ("longbow", "volley-fire moved", 15, "have not moved"),
        ("longbow", "volley-fire drill-fire", 15, "both"),
        ("longbow", "volley-fire", 15, "target.under_volley: is needed"),
    ],
)
def test_a_way_of_shooting_has_its_requirements(weapon, situation, models, cause):
    assert cause in refused(odds, weapon, situation, models)


def test_drill_fire_is_1_harder_to_hit():
    assert odds("crossbow", "drill-fire", 10).mean == close(10 * plus(5) * plus(3))


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"armed_with": "bows"}, "armed_with"),
        ({"formation": "volley-fire", "armed_with": "crossbows"}, "armed_with"),
        ({"formation": "drill-fire", "rules": "stand-and-shoot"}, "rules"),
        ({"formation": "schiltrom", "rules": "not-square"}, "rules"),
        ({"formation": "shield-wall", "rules": "undisciplined"}, "rules"),
    ],
)
def test_the_test_to_form_up_checks_arms_and_conduct(values, field):
    assert refused(RULES.test, "formation", values).startswith(field)


def test_a_regiment_lists_the_formations_open_to_it():
    kit = {"weapon": "spear", "missile": "crossbow"}
    assert details(models=15, **kit)["Formations"] == "Spear wall, Drill fire, Schiltrom"
    assert "Formations" not in details(models=8, **kit)


VOLLEY = {
    "weapons": [{"from": "longbow", "models": 15}],
    "target": {
        "models": 8,
        "toughness": 3,
        "armour": "medium",
        "under_volley": 6,
        "under_scatter": 2,
    },
    "situation": "volley-fire",
}
BOLTS = {
    "weapons": [{"from": "ballista", "models": 2}],
    "target": {"models": 5, "toughness": 4, "wounds": 2, "ranks": 3},
}


def test_a_volley_misfires_lands_or_scatters_as_a_whole():
    kills = {1: plus(4) * (1 - plus(6))}
    landings = {0: F(1, 6), 6: F(5, 6) * F(2, 6), 2: F(5, 6) * F(4, 6)}
    expected = [
        sum(p * slain([kills] * hits, [1] * 8)[dead] for hits, p in landings.items())
        for dead in range(9)
    ]
    assert RULES.odds(VOLLEY).slain.tolist() == close(expected)
    machine = VOLLEY | {"weapons": [{"from": "repeater-ballista"}]}
    assert RULES.odds(machine).mean == close(sum(n * p for n, p in landings.items()) * plus(2))


def test_a_bolt_that_slays_goes_on_at_1_less_strength():
    def bolt(lost, rank=0):
        if rank == 3 or lost == 10:
            return Counter({lost: F(1)})
        wounds, left = plus(2 + rank), 2 - lost % 2
        after = Counter({lost: 1 - wounds})
        for damage in (1, 2, 3):
            ends = bolt(lost + left, rank + 1) if damage >= left else {lost + damage: 1}
            after.update({end: wounds * p / 3 for end, p in ends.items()})
        return after

    def shot(lost):
        after = Counter({lost: F(1, 2)})
        after.update({end: p / 2 for end, p in bolt(lost).items()})
        return after.items()

    expected = [0] * 6
    for first, p in shot(0):
        for second, q in shot(first):
            expected[second // 2] += p * q
    assert RULES.odds(BOLTS).slain.tolist() == close(expected)
    assert "the limit is 50" in refused(
        RULES.odds, BOLTS | {"weapons": [{"from": "ballista", "models": 51}]}
    )


def test_a_bolt_stops_at_a_mount():
    rider = plus(2) / 2
    assert odds("ballista", mount="horse", ranks=2).mean == close(plus(4) * (rider + rider**2))


@pytest.mark.parametrize("question", [VOLLEY, BOLTS])
def test_rolled_volleys_and_bolts_agree_with_the_odds(question):
    random, rolls = Random(1), 600
    seen = Counter(RULES.roll(question, random).slain for _ in range(rolls))
    for count, p in enumerate(RULES.odds(question).slain):
        assert abs(seen[count] - rolls * p) <= 4 * sqrt(rolls * p * (1 - p)) + 1


@pytest.mark.parametrize(
    ("kit", "points", "save"),
    [
        ({"weapon": "handblade", "second_weapon": "handblade", "armour": "heavy"}, 8, "3+"),
        ({"weapon": "handblunt", "second_weapon": "handblade", "shield": "shield"}, 4, "none"),
        ({"weapon": "handblade", "second_weapon": "handweapon", "shield": "buckler"}, 3, "5+"),
        ({"weapon": "spearaxe-as-spear", "second_weapon": "spearaxe-as-axe"}, 2, "none"),
        ({"weapon": "spear", "second_weapon": "handblade", "shield": "shield"}, 4, "6+"),
    ],
)
def test_a_second_weapons_price_and_save(kit, points, save):
    built = details(base_points=0, **kit)
    assert (built["Points a model"], built["Save in melee"]) == (str(points), save)


def test_a_built_regiment_fights_with_a_pair_and_keeps_to_its_spears():
    pair = RULES.build("regiment", {"weapon": "handblunt", "second_weapon": "handblade"})
    target = {"models": 30, "toughness": 3, "armour": "light"}
    assert RULES.odds(
        {"weapons": pair.attacks["melee"]["weapons"], "target": target, "situation": "melee"}
    ).mean == close(20 * F(1, 4))
    spears = RULES.build("regiment", {"weapon": "spear", "second_weapon": "handblade"})
    assert spears.side["second_weapon"] == "none"


@pytest.mark.parametrize(
    ("situation", "rules", "attacks"),
    [
        ("melee", [], 1),
        ("melee charging", [], 3),
        ("melee charging", ["stakes"], 1),
        ("charging", [], 1),
    ],
)
def test_the_charges_attack_bonus_is_lost_at_stakes(situation, rules, attacks):
    target = {"models": 9, "toughness": 3, "rules": rules}
    question = {
        "weapons": [{"charge_attacks": 2}],
        "target": target,
        "situation": situation.split(),
    }
    assert RULES.odds(question).mean == close(attacks * F(1, 4))


def test_a_knight_charges_with_his_lance_and_then_draws_his_blade():
    knight = {
        "weapon": "lance",
        "second_weapon": "handblade",
        "mount": "horse",
        "charge_attacks": 1,
    }
    sides = [knight, {"models": 4, "attacks": 0}]
    lance, blade = [ranks(0, 1, plus(4) * plus(2))] * 2, [ranks(0, 1, F(7, 12) * plus(4))]
    expected = fight([[1], [1] * 4], lambda number: blade if number else lance, 4)
    assert RULES.fight({"sides": sides, "rounds": 4}).endings.tolist() == close(expected)


def test_two_weapons_strike_twice_and_parry_without_the_shield():
    pair = {
        "weapon": "handblade",
        "second_weapon": "handblunt",
        "shield": "shield",
        "initiative": 4,
    }
    order = [ranks(0, 1, F(7, 12) * plus(4))] * 2 + [ranks(1, 5, F(1, 4) * (1 - plus(6)))]
    expected = fight([[1], [1] * 3], lambda _: order, 3)
    result = RULES.fight({"sides": [pair, {"models": 3}], "rounds": 3})
    assert result.endings.tolist() == close(expected)


def test_the_loser_of_a_combat_tests_on_its_leadership_less_the_difference():
    lost = {"wounds_dealt": 1, "enemy_wounds_dealt": 2, "enemy_combat_bonus": 2, "leadership": 8}
    assert RULES.test("combat", lost).chances["breaks"] == close(fails_on_2d6(5))
    assert RULES.test("combat", lost | {"combat_bonus": 3}).chances["breaks"] == 0


def test_a_fight_ends_when_a_side_breaks_and_a_spear_wall_stands_until_it_loses():
    raiders = {"models": 3, "frontage": 3, "attacks": 2, "initiative": 6, "leadership": 9}
    spears = {"models": 15, "frontage": 1, "weapon": "spear", "rules": "spear-wall"}
    sides = [raiders | {"combat_bonus": 1}, spears]

    def dealt(attacks, kills, most):
        lost = {0: F(1)}
        for _ in range(attacks):
            lost = land(lost, {1: kills}, [1] * most)
        return lost.items()

    states, expected, losses = {(3, 15, True): F(1)}, [], [0] * 4
    for _ in range(4):
        after, ends = Counter(), [0, 0, 0]
        for (a, b, wall), p in states.items():
            by_raiders = dealt(2 * a, plus(6 if wall else 4) * plus(4), b)
            for (kills, q), (deaths, r) in product(by_raiders, dealt(min(b, 2), F(1, 4), a)):
                margin, chance = kills + 1 - deaths, p * q * r
                if deaths == a or kills == b:
                    ends[2 if (deaths, kills) == (a, b) else int(deaths == a)] += chance
                    losses[3 - a + deaths] += chance
                    continue
                flees = fails_on_2d6(7 - margin if margin > 0 else 9 + margin) if margin else 0
                ends[margin < 0] += chance * flees
                losses[3 - a + deaths] += chance * flees
                after[a - deaths, b - kills, wall and margin <= 0] += chance * (1 - flees)
        states = +after
        expected.append(ends)
    for (a, _, _), p in states.items():
        losses[3 - a] += p
    result = RULES.fight({"sides": sides, "until": "break", "rounds": 4})
    assert result.endings.tolist() == close(expected)
    assert result.slain[0].tolist() == close(losses)
    swapped = RULES.fight({"sides": sides[::-1], "until": "break", "rounds": 4})
    assert swapped.endings[:, [1, 0, 2]].tolist() == close(expected)


def test_two_like_spear_walls_have_like_chances():
    wall = {"models": 15, "frontage": 2, "weapon": "spear", "rules": "spear-wall"}
    result = RULES.fight({"sides": [wall, wall], "until": "break", "rounds": 4})
    assert result.wins[0] > 0 and result.wins[0] == close(result.wins[1])
