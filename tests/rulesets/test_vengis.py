from fractions import Fraction as F
from itertools import product

import pytest

import rulesets
from rulesets.vengis_8.activation import activation_order
from tests.rulesets.by_hand import D6, chance, close, fails_on_2d6, fight, plus, slain, uniform

NINE, EIGHT = rulesets.get("vengis-9"), rulesets.get("vengis-8")
FLAMER = {"strength": 4, "rules": ["flamer"]}


def odds(weapon, situation="", ruleset=NINE, **target):
    question = {"weapons": [{"skill": 4, "strength": 4} | weapon], "situation": situation.split()}
    return ruleset.odds(question | {"target": {"toughness": 4} | target})


@pytest.mark.parametrize(
    ("strength", "toughness", "needs"),
    [(8, 4, 2), (9, 4, 2), (7, 4, 3), (4, 4, 4), (4, 7, 5), (4, 8, 6), (1, 9, 6)],
)
def test_wounding_follows_the_table(strength, toughness, needs):
    assert odds(FLAMER | {"strength": strength}, toughness=toughness).mean == close(plus(needs))


@pytest.mark.parametrize(
    ("skill", "rules", "situation", "hits"),
    [
        (3, [], "light-cover overwatch", 5),
        (3, [], "heavy-cover", 4),
        (3, [], "dug-in", 3),
        (3, ["unwieldy"], "melee heavy-cover overwatch", 4),
        (6, [], "light-cover overwatch", 6),
        (2, [], "defensive-fire", 6),
        (2, [], "sweep", 6),
    ],
)
def test_penalties_to_hit_add_up_and_a_6_always_hits(skill, rules, situation, hits):
    result = odds({"skill": skill, "rules": rules, "ap": -5}, situation)
    assert result.mean == close(plus(hits) / 2)


@pytest.mark.parametrize(
    ("save", "ap", "situation", "fails"),
    [
        (3, 0, "light-cover", F(1, 6)),
        (2, 0, "light-cover", F(1, 6) * F(5, 6)),
        (2, 0, "heavy-cover", F(1, 6) * F(4, 6)),
        (2, 0, "heavy-cover dug-in", F(1, 6) * F(3, 6)),
        (2, -3, "heavy-cover", F(2, 6)),
        (7, 0, "light-cover", F(5, 6)),
        (3, 0, "melee heavy-cover dug-in", F(2, 6)),
    ],
)
def test_cover_improves_a_save_and_past_2_gives_a_second(save, ap, situation, fails):
    assert odds(FLAMER | {"ap": ap}, situation, save=save).mean == close(fails / 2)


@pytest.mark.parametrize(
    ("rules", "enemy", "situation", "kills"),
    [
        ("reroll-hit-ones", "", "", F(7, 12) * F(1, 2)),
        ("reroll-wound-ones", "", "", F(1, 2) * F(7, 12)),
        ("crack-shot", "", "", F(7, 12) * F(1, 2)),
        ("crack-shot", "", "melee", F(1, 4)),
        ("hated-enemy", "thousand-sons", "", F(7, 12) * F(1, 2)),
        ("acute-senses", "invisible", "", F(1, 4)),
        ("acute-senses", "invisible", "within-12", F(3, 4) * F(1, 2)),
        ("ancient-doom", "slaanesh", "melee charged", F(3, 4) * F(1, 2)),
        ("ancient-doom", "slaanesh", "melee", F(1, 4)),
        ("assured-destruction", "vehicle", "", F(1, 2) * F(7, 12)),
        ("daemonbane", "daemon", "", F(1, 2) * F(3, 4)),
        ("burning-fist", "terminator-armour", "melee", F(1, 2) * F(3, 4)),
        ("poison", "molten-body", "", 0),
        ("melta", "dragon-armour", "", F(1, 4) * F(1, 2)),
        ("", "dragon-armour", "", F(1, 4)),
        ("", "terminator-armour", "", F(1, 4) * F(4, 6)),
        ("plasma", "terminator-armour", "", F(1, 4) * F(1, 2)),
        ("khaines-wrath", "terminator-armour daemon slaanesh", "", F(1, 4)),
        ("khaines-wrath", "terminator-armour daemon", "", F(1, 4) * F(4, 6)),
        ("", "iron-body", "", F(1, 4) * F(2, 6)),
        ("paired", "", "melee", F(2, 4)),
        ("shock-assault berserk-charge", "", "melee charging", F(3, 4)),
        ("shock-assault berserk-charge", "", "melee charged", F(2, 4)),
        ("bolt rapid-fire bolter-discipline", "", "stationary", F(2, 4)),
        ("bolt rapid-fire bolter-discipline", "", "", F(1, 4)),
    ],
)
def test_each_special_rule_touches_its_die(rules, enemy, situation, kills):
    weapon = {"rules": rules.split(), "ap": -6}
    assert odds(weapon, situation, models=9, save=3, rules=enemy.split()).mean == close(kills)


def test_a_re_rolled_6_is_still_a_bolts_6():
    final = uniform([a if a >= 4 else b for a, b in product(D6, D6)])
    attack = {1: (final[4] + final[5]) / 2, 2: final[6] / 2}
    result = odds({"models": 4, "rules": ["bolt", "reroll-failed-hits"]}, models=3, wounds=2)
    assert result.slain.tolist() == close(slain([attack] * 4, [2, 2, 2]))


def test_morale_is_harder_after_losing_more_than_half():
    lost = slain([{1: F(1, 4)}] * 4, [1] * 4)
    failure = (lost[1] + lost[2]) * fails_on_2d6(7) + lost[3] * fails_on_2d6(6)
    assert odds({"models": 4}, models=4, leadership=8).morale_failure == close(failure)
    doomed = odds({"models": 4}, "near-slaanesh", models=4, leadership=9, rules=["ancient-doom"])
    assert doomed.morale_failure == close(failure)
    assert odds({"models": 4}, models=4, rules=["fearless"]).morale_failure == 0


def test_the_steps_say_why():
    assert odds({"skill": 3}, "light-cover").steps[0][1][0] == "Hits on 4+: BS 3+, −1 for cover"


@pytest.mark.parametrize(
    ("situation", "target", "save"),
    [
        ("light-cover", {}, 5),
        ("moderate-cover obscured", {}, 4),
        ("heavy-cover", {"rules": ["monster"]}, 4),
        ("obscured", {"rules": ["vehicle"]}, 6),
        ("light-cover dug-in reinforced", {}, 3),
        ("heavy-cover dug-in reinforced", {}, 2),
        ("light-cover", {"facing_rule": "save", "facing": "front"}, 4),
        ("light-cover", {"facing_rule": "save", "facing": "rear"}, 6),
        ("melee heavy-cover", {"facing_rule": "save"}, 7),
    ],
)
def test_edition_8_has_deeper_cover_and_no_penalty_to_hit(situation, target, save):
    assert odds({}, situation, EIGHT, **target).mean == close((1 - plus(save)) / 4)


@pytest.mark.parametrize(
    ("rule", "facing", "wounds", "damage"),
    [
        ("damage", "front", 3, [1, 1, 2]),
        ("damage", "rear", 3, [2, 3, 4]),
        ("rhino", "front", 5, [1, 2, 3]),
        ("rhino", "side", 4, [1, 2, 3]),
        ("land-raider", "rear", 5, [1, 2, 3]),
    ],
)
def test_armour_facing_changes_damage_or_toughness(rule, facing, wounds, damage):
    weapon = {"models": 3, "strength": 5, "damage": "D3"}
    result = odds(weapon, "", EIGHT, models=2, wounds=4, facing_rule=rule, facing=facing)
    expected = slain([uniform(damage, plus(4) * plus(wounds))] * 3, [4, 4])
    assert result.slain.tolist() == close(expected)


def test_units_activate_by_leadership():
    first, second = [("a", 7), ("b", None), ("c", 9), ("d", 9)], [("x", 8), ("y", 10)]
    assert "".join(name for _, name in activation_order(first, second, False)) == "cdabyx"
    assert "".join(name for _, name in activation_order(first, second, True)) == "cdyaxb"
    asked = EIGHT.test("activation", {"first": "Pack 2 7, Rhino", "second": "Avatar 9"})
    assert asked.facts["order"] == ["Pack 2 (player 1)", "Avatar (player 2)", "Rhino (player 1)"]


def test_chargers_strike_first_then_the_active_player_and_the_leader_dies_last():
    pack = [
        {"models": 2, "skill": 3, "strength": 4, "rules": ["shock-assault"]},
        {"skill": 3, "strength": 8, "damage": 2},
    ]
    sides = [
        {"toughness": 4, "save": 5, "weapons": pack},
        {"toughness": 4, "wounds": 2, "weapons": [{"models": 2, "skill": 4, "strength": 5}]},
    ]
    light, heavy = {1: plus(3) * plus(4)}, {2: plus(3) * plus(2)}
    back = {1: lambda alive: [{1: plus(4) * plus(3) * (1 - plus(5))}] * alive}

    def strike(each):
        return {0: lambda alive: [light] * each * (alive - 1) + [heavy] * min(alive, 1)}

    expected = fight(
        [[1, 1, 1], [2, 2]], lambda n: [back, strike(1)] if n else [strike(2), back], 4
    )
    result = NINE.fight({"sides": sides, "charger": "first", "active": "second", "rounds": 4})
    assert result.endings.tolist() == close(expected)
    assert result.unfinished == close(1 - sum(map(sum, expected)))


@pytest.mark.parametrize(
    ("test", "values", "key", "expected"),
    [
        ("charge", {"distance": '9"'}, "reaches", chance(lambda a, b: a + b >= 9, 2)),
        ("charge", {"distance": 9, "rules": ["reroll"]}, "reaches", 1 - F(26, 36) ** 2),
        ("advance", {"move": 6, "distance": 11}, "reaches", F(2, 6)),
        (
            "fall-back",
            {"enemy_move": 4},
            "gets-away",
            F(21, 36) * chance(lambda a, b, c: a + b > c + 4, 3),
        ),
        (
            "fall-back",
            {"pursuit": "sweep"},
            "swept",
            F(21, 36) * chance(lambda a, b, c: a + b <= c + 6, 3),
        ),
        ("morale", {"lost": 5}, "fails", fails_on_2d6(6)),
        ("morale", {"lost": 6, "rules": ["reroll"]}, "fails", fails_on_2d6(5) ** 2),
        ("morale", {"lost": 10}, "fails", 0),
        ("leadership", {"leadership": 8, "modifier": "−1"}, "passes", F(21, 36)),
        ("terrifying-presence", {}, "falls-back", fails_on_2d6(5)),
        ("dangerous-terrain", {"save": 3}, "loses-a-wound", F(1, 6) * F(2, 6)),
        (
            "night-sight",
            {"distance": 20, "rules": ["acute-senses"]},
            "sees-the-target",
            chance(lambda a, b: (a + b) * 2 + 3 >= 20, 2),
        ),
    ],
)
def test_quick_tests_match_the_dice(test, values, key, expected):
    assert NINE.test(test, values).chances[key] == close(expected)


@pytest.mark.parametrize(
    ("unit", "values", "expected"),
    [
        ("avatar", {}, ("primary_hq", 1, 200)),
        (
            "fire-dragons",
            {"models": 10, "leader": "exarch", "leader_gun": "firepike"},
            ("elites", 10, 100),
        ),
        ("grey-hunters", {"wolf_guard": "terminator", "wolf_guard_points": 40}, ("basic", 6, 115)),
        (
            "bloodclaws",
            {
                "models": 15,
                "transport": "drop-pod",
                "transport_points": 70,
                "extras": ["blackmanes"],
            },
            ("basic", 15, 260),
        ),
    ],
)
def test_a_built_unit_has_its_role_models_and_points(unit, values, expected):
    built = NINE.build(unit, values)
    assert (built.role, built.models, built.points) == expected


@pytest.mark.parametrize(
    ("unit", "values", "field"),
    [
        ("fire-dragons", {"models": 11}, "models"),
        ("fire-dragons", {"leader_gun": "firepike"}, "leader_gun"),
        ("bloodclaws", {"models": 14, "second_melee": "power-axe"}, "second_melee"),
        ("bloodclaws", {"models": 10, "second_transport": "rhino"}, "second_transport"),
        ("grey-hunters", {"models": 9, "second_special": "flamer"}, "second_special"),
    ],
)
def test_an_illegal_option_is_refused(unit, values, field):
    with pytest.raises(rulesets.BadInput) as refused:
        NINE.build(unit, values)
    assert refused.value.field == field


def test_a_built_unit_attacks_with_what_it_was_given():
    built = NINE.build("bloodclaws", {"models": 10, "leader_melee": "power-fist"})
    result = NINE.odds(
        {
            "weapons": built.attacks["melee"]["weapons"],
            "target": {"models": 99, "toughness": 4},
            "situation": ["melee", "charging"],
        }
    )
    assert result.mean == close(9 * 4 * plus(3) * plus(4) + 4 * plus(4) * plus(2) * 2)


def test_an_answer_keeps_details_that_share_a_name():
    pack = {"unit": "bloodclaws", "pistol": "plasma-pistol", "special": "flamer"}
    details = rulesets.answer({"ruleset": "vengis-9"} | pack)["details"]
    assert [(each["name"], each["text"].split(",")[0]) for each in details] == [
        ("2 × Bloodclaw", "Bolt pistol"),
        ("1 × Bloodclaw", "Flamer"),
        ("1 × Bloodclaw", "Plasma pistol"),
        ("1 × Bloodclaw Pack Leader", "Bolt pistol"),
    ]
