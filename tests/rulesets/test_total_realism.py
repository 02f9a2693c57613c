from collections import Counter
from fractions import Fraction as F

import pytest

import rulesets
from tests.rulesets.by_hand import close, fails_on_2d6, fight, plus, slain

RULES = rulesets.get("total-realism")


def odds(weapon, situation="", models=1, target=None, **stats):
    question = {"weapons": [{"from": weapon, "models": models}], "situation": situation.split()}
    return RULES.odds(question | {"target": {"models": 30, "toughness": 3} | (target or stats)})


def details(**values):
    return dict(RULES.build("regiment", values).details)


@pytest.mark.parametrize(
    ("weapon", "armour", "shield", "saves"),
    [
        ("handblade", "medium", "shield", "3+ 3+ 4+"),
        ("handblade", "heavy", "shield", "2+ 2+ 3+"),
        ("poleaxe", "medium", "tower-shield", "5+ 3+ 3+"),
        ("spear", "none", "buckler", "6+ none none"),
    ],
)
def test_saves_in_melee_against_arrows_and_against_blackpowder(weapon, armour, shield, saves):
    built = details(weapon=weapon, armour=armour, shield=shield)
    assert [text for label, text in built.items() if label.startswith("Save")] == saves.split()


def test_a_model_pays_only_the_difference_for_better_armour():
    elite = {"base_points": 7, "base_armour": "medium", "weapon": "greatsword", "armour": "heavy"}
    assert RULES.build("regiment", elite | {"models": 10}).points == 120
    knight = {"models": 1, "base_points": 0, "base_armour": "partial-plate", "armour": "full-plate"}
    assert RULES.build("regiment", knight).points == 8


def test_mounts_pistols_and_machines_are_priced():
    rider = {"base_points": 5, "missile": "pistol", "weapon": "handweapon", "mount": "winged-horse"}
    built = details(**rider, barding="plate")
    assert (built["Points a model"], built["Movement"]) == ("35", '6", or 16" flying')
    assert details(mount="boar", barding="heavy")["Impact hits"] == "Strength 5"
    machine = RULES.build(
        "war-machine", {"machine": "onager", "crew_points": 3, "extras": "brazier"}
    )
    assert (machine.models, machine.points) == (3, 45 + 6 + 5)


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"weapon": "lance"}, "weapon"),
        ({"mount": "horse", "missile": "longbow"}, "missile"),
        ({"barding": "light"}, "barding"),
        ({"base_armour": "heavy", "armour": "light"}, "armour"),
        ({"missile": "sling", "extras": ["brazier"]}, "extras"),
    ],
)
def test_an_illegal_kit_is_refused(values, field):
    with pytest.raises(rulesets.BadInput) as refused:
        RULES.build("regiment", values)
    assert refused.value.field == field


@pytest.mark.parametrize(
    ("weapon", "situation", "hits", "wounds", "save"),
    [
        ("longbow", "", 2 * plus(5), 4, 3),
        ("longbow", "long-range light-cover", 2 * plus(6) * plus(4), 4, 2),
        ("arquebus", "long-range", plus(5), 3, 6),
        ("arquebus", "", plus(4), 2, 8),
        ("arquebus", "moved", 0, 2, 8),
        ("crossbow", "moved", plus(5), 3, 5),
        ("javelin", "moved", plus(4), 4, 4),
        ("cannon", "", 1, 2, 7),
        ("fists", "melee", plus(4), 5, 3),
        ("handblade", "melee", F(7, 12), 4, 3),
        ("poleaxe", "melee", plus(4), 2, 6),
        ("flail", "melee first-round", plus(4), 3, 4),
        ("flail", "melee", plus(4), 4, 3),
        ("lance", "melee charging", plus(4), 2, 6),
    ],
)
def test_weapons_against_heavy_armour_and_a_shield(weapon, situation, hits, wounds, save):
    result = odds(weapon, situation, armour="heavy", shield="shield")
    assert result.mean == close(hits * plus(wounds) * (1 - plus(save)))


def test_formations_and_stakes_protect():
    assert odds("spear", "melee", rules=["spear-wall"]).mean == close(plus(6) * plus(4))
    assert odds("greatsword", "melee", rules=["spear-wall"]).mean == close(F(7, 12) * plus(3))
    assert odds("spear", "melee", shield="shield", rules=["shield-wall"]).mean == close(F(1, 6))
    assert odds("lance", "melee charging", rules=["stakes"]).mean == close(F(1, 4))


@pytest.mark.parametrize(("weapon", "at_mount", "strength"), [("handweapon", 3, 3), ("pike", 4, 4)])
def test_hits_fall_on_the_mount_until_its_rider_is_on_foot(weapon, at_mount, strength):
    rider = plus(4) * plus(7 - strength) * (1 - plus(5 + strength - 3))
    boar = plus(4) * plus(8 - strength) * (1 - plus(6 + strength - 3))
    states = {(0, 2): F(1)}
    for _ in range(12):
        after = Counter()
        for (fallen, mount), p in states.items():
            share = F(at_mount, 6) if mount else 0
            kills, hurts = ((1 - share) * rider, share * boar) if fallen < 3 else (0, 0)
            after[fallen + 1, 2] += p * kills
            after[fallen, mount - 1] += p * hurts
            after[fallen, mount] += p * (1 - kills - hurts)
        states = +after
    target = {"models": 3, "toughness": 3, "armour": "medium", "mount": "boar", "barding": "light"}
    result = RULES.odds(
        {
            "weapons": [{"from": weapon, "models": 12}],
            "target": target,
            "situation": "melee,charged",
        }
    )
    expected = [sum(p for (fallen, _), p in states.items() if fallen == n) for n in range(4)]
    assert result.slain.tolist() == close(expected)


def test_blackpowder_and_throwing_axes_cause_panic():
    lost = slain([{1: plus(4) * plus(2)}] * 5, [1] * 30)
    assert odds("pistol", models=5).morale_failure == close((1 - lost[0]) * fails_on_2d6(7))
    assert odds("pistol", models=4).morale_failure == 0
    assert odds("throwing-axe", models=5).morale_failure == close(fails_on_2d6(7))


def ranks(side, most, kills):
    return {side: lambda alive: [{1: kills}] * min(alive, most)}


def test_equal_initiatives_strike_together_and_can_both_die():
    sides = [{"models": 3, "frontage": 2, "wounds": 2}, {"models": 4, "strength": 4, "attacks": 1}]
    together = ranks(0, 2, F(1, 4)) | ranks(1, 5, F(1, 3))
    expected = fight([[2] * 3, [1] * 4], lambda _: [together], 5)
    result = RULES.fight({"sides": sides, "rounds": 5})
    assert result.endings.tolist() == close(expected)
    assert result.draw > 0


@pytest.mark.parametrize(
    ("weapon", "kills", "pikes_first"),
    [("handweapon", F(1, 4), True), ("greatsword", F(7, 12) * F(4, 6), False)],
)
def test_pikes_strike_first_in_four_ranks_except_against_greatswords(weapon, kills, pikes_first):
    sides = [
        {"models": 5, "frontage": 1, "weapon": "pike"},
        {"models": 3, "weapon": weapon, "initiative": 4},
    ]
    order = [ranks(0, 4, F(1, 4)), ranks(1, 5, kills)][:: 1 if pikes_first else -1]
    result = RULES.fight({"sides": sides, "rounds": 3})
    assert result.endings.tolist() == close(fight([[1] * 5, [1] * 3], lambda _: order, 3))


def test_a_charge_is_impact_then_lance_then_the_mount_and_the_lance_breaks():
    knight = {"weapon": "lance", "mount": "nightmare", "impact_hits": 1, "initiative": 1}
    sides = [knight, {"models": 4, "attacks": 0}]
    impact, hooves = ranks(0, 1, plus(3)), [ranks(0, 1, plus(4) * plus(3))] * 2
    first, later = (
        [impact, ranks(0, 1, plus(4) * plus(2)), *hooves],
        [*hooves, ranks(0, 1, F(1, 4))],
    )
    expected = fight([[1], [1] * 4], lambda number: later if number else first, 3)
    assert RULES.fight({"sides": sides, "rounds": 3}).endings.tolist() == close(expected)


def test_a_slain_mount_stops_fighting():
    sides = [{"mount": "giant-wolf", "attacks": 0}, {"initiative": 9}]
    wolf_bites = (1 - plus(4) * plus(4)) * plus(3) * plus(4)
    assert RULES.fight({"sides": sides, "rounds": 1}).wins == tuple(close([wolf_bites, F(1, 8)]))


def test_a_fight_past_the_limit_is_refused():
    with pytest.raises(rulesets.BadInput, match=r"sides\[1\].wounds: come to 1,002 .* is 1,000"):
        RULES.fight({"sides": [{}, {"models": 167, "wounds": 6}]})


def test_stakes_wound_mounts_and_formations_need_enough_models():
    hurt = RULES.test("stakes", {"mount": "cold-one"}).chances["each-mount-is-wounded"]
    assert hurt == close(plus(4) * (1 - plus(6)))
    formed = RULES.test("formation", {"formation": "schiltrom", "models": 9})
    assert formed.chances["forms-up"] == close(F(21, 36))
    with pytest.raises(rulesets.BadInput, match="at least 15"):
        RULES.test("formation", {"models": 14})


def test_a_bow_given_another_strength_has_it_at_short_range_too():
    bow = {"from": "longbow", "attacks": 1, "strength": 5}
    assert RULES.odds({"weapons": [bow], "target": {"toughness": 3}}).mean == close(3 / 6 * 5 / 6)


def test_a_regiment_lists_what_was_bought_for_it():
    built = details(
        weapon="spear", missile="longbow", base_armour="light", extras="brazier", stakes=2
    )
    assert (
        built["Equipment"] == "Spear, Longbow, Light armour (6+), Fire brazier, 2 × Tile of stakes"
    )
