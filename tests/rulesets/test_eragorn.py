from fractions import Fraction as F
from functools import cache

import pytest

import rulesets
from tests.rulesets.by_hand import chance, close, land, plus, slain

RULES = rulesets.get("eragorn")


def odds(weapon, situation="", **target):
    question = {"weapons": [{"strength": 3} | weapon], "situation": situation.split()}
    return RULES.odds(question | {"target": {"models": 9, "defence": 3} | target})


@pytest.mark.parametrize(
    ("strength", "defence", "wounds"),
    [
        (1, 1, plus(4)),
        (1, 6, plus(6) * plus(4)),
        (1, 10, 0),
        (2, 10, plus(6) * plus(6)),
        (3, 4, plus(5)),
        (8, 10, plus(6) * plus(3)),
        (10, 9, plus(4)),
        (10, 10, plus(6)),
    ],
)
def test_the_wound_chart(strength, defence, wounds):
    assert odds({"strength": strength}, "melee", defence=defence).mean == close(wounds)


@pytest.mark.parametrize(
    ("shots", "situation", "hits"),
    [
        (1, "", plus(4)),
        (3, "", 3 * plus(5)),
        (1, "target-moved archer-moved", plus(6)),
        (1, "in-the-way", plus(4) / 3),
    ],
)
def test_shooting_has_its_penalties(shots, situation, hits):
    assert odds({"attacks": shots}, situation).mean == close(hits / 2)


def test_a_shot_that_needs_7_misses():
    assert odds({"skill": 5, "attacks": 2}, "target-moved").mean == 0


@pytest.mark.parametrize(("shots", "situation"), [(4, ""), (2, "archer-moved")])
def test_too_many_shots_are_refused(shots, situation):
    with pytest.raises(rulesets.BadInput, match=r"weapons\[0\].attacks"):
        odds({"attacks": shots}, situation)


def test_a_6_to_hit_saphira_is_strength_6_and_zaroc_bites_shadows():
    result = RULES.odds({"weapons": [{"from": "bow"}], "target": {"from": "saphira"}})
    assert result.mean_wounds == close(F(2, 6) * plus(6) * plus(5) + F(1, 6) * plus(6) * plus(4))
    assert odds({"rules": ["zaroc"]}, "melee", rules=["shadow"]).mean == close(plus(3))


def test_a_wounded_model_adds_its_wounds_to_the_morale_roll():
    result = odds({"attacks": 3}, "melee", models=1, wounds=3, wavering=8, panic=10)
    hurt = slain([{1: F(1, 2)}] * 3, [1] * 3)
    shaken = hurt[1] * chance(lambda a, b: a + b >= 7, 2) + hurt[2] * chance(
        lambda a, b: a + b >= 6, 2
    )
    flees = hurt[1] * chance(lambda a, b: a + b > 9, 2) + hurt[2] * chance(
        lambda a, b: a + b > 8, 2
    )
    assert (result.morale_failure, result.risks["flees"]) == tuple(close([shaken, flees]))


def test_a_roll_equal_to_either_limit_is_wavering():
    values = {"wavering": 4, "panic": 6, "wounds": 1, "rules": ["near-priest"]}
    wavers = chance(lambda a, b: 6 <= a + b + 1 <= 8, 2)
    assert RULES.test("morale", values).chances["wavers"] == close(wavers)


TWO_BEAT_ONE = (
    chance(lambda a, b, c: max(a, b) > c, 3) + chance(lambda a, b, c: max(a, b) == c, 3) / 2
)


def test_the_highest_die_wins_and_a_tie_is_a_roll_off():
    assert RULES.test("fight", {}).chances["wins"] == close(TWO_BEAT_ONE)


@pytest.mark.parametrize(("ambusher", "free"), [("neither", 0), ("second", 1)])
def test_a_duel_runs_until_death_or_until_both_are_exhausted(ambusher, free):
    @cache
    def ends(lost, enemy_lost, left, enemy_left):
        """The chances that the first wins, and that the second does."""
        if lost == 2 or enemy_lost == 3 or not (left or enemy_left):
            return enemy_lost == 3, lost == 2
        wins = TWO_BEAT_ONE if left and enemy_left else int(left > 0)
        struck = land(land({enemy_lost: wins}, {1: plus(4)}, [3]), {1: plus(4)}, [3])
        hurt = land({lost: 1 - wins}, {1: plus(3)}, [2])
        after = [((lost, n), p) for n, p in struck.items()]
        after += [((n, enemy_lost), p) for n, p in hurt.items()]
        tired = max(left - 1, 0), max(enemy_left - 1, 0)
        return tuple(sum(p * ends(*state, *tired)[side] for state, p in after) for side in (0, 1))

    sides = [
        {"attacks": 2, "strength": 4, "defence": 3, "wounds": 2, "exhaustion": 4},
        {"attacks": 1, "strength": 5, "defence": 4, "wounds": 3, "exhaustion": 2},
    ]
    result, expected = RULES.fight({"sides": sides, "ambusher": ambusher}), ends(0, 0, 4, 2 + free)
    assert [*result.wins, result.draw] == close([*expected, 1 - sum(expected)])


def test_a_spell_costs_its_range_and_can_kill_its_caster():
    result = RULES.test("spell", {"distance": 16, "exhaustion": 25})
    assert result.chances["cast"] == close(plus(4))
    assert (result.facts["cost"], result.facts["kills-the-caster"]) == (26, True)
    assert RULES.test("spell", {"spell": "waise-heil", "distance": 16}).facts["cost"] == 5
    with pytest.raises(rulesets.BadInput, match="needs level 3"):
        RULES.test("spell", {"spell": "control", "level": 2})


def test_a_sleeper_regains_nothing_more():
    regained = RULES.test("rest", {"turns": 2}).spread
    assert regained[4] == close(chance(lambda a, nap, b: (a if nap == 1 else a + b) == 4, 3))


def test_warriors_pay_for_bows_and_shields():
    built = RULES.build("warriors", {"models": 4, "options": ["bow", "shield"]})
    assert (built.points, built.target["defence"]) == (36, 5)


@pytest.mark.parametrize(
    ("unit", "values", "models", "points", "wounds"),
    [
        ("eragorn", {}, 1, 120, 2),
        ("brom", {"horse_points": 9}, 1, 100, 2),
        ("razac", {"models": 2, "options": "horse", "horse_points": 9}, 2, 278, 3),
        ("priest", {"models": 3}, 3, 45, 2),
        ("saphira", {"points": 300}, 1, 300, 5),
        ("horse", {"models": 2, "points": 6}, 2, 12, 2),
    ],
)
def test_every_profile_is_built_priced_and_ready_for_the_odds(unit, values, models, points, wounds):
    built = RULES.build(unit, values)
    assert (built.models, built.points, built.target["wounds"]) == (models, points, wounds)
    for attack in built.attacks.values():
        question = {key: attack[key] for key in ("weapons", "situation")}
        assert RULES.odds(question | {"target": built.target}).mean_wounds > 0
    assert RULES.fight({"sides": [built.side, {"from": "warrior"}]}).unfinished == 0


@pytest.mark.parametrize(
    ("unit", "values", "field"),
    [
        ("razac", {"models": 3}, "models"),
        ("eragorn", {"models": 2}, "models"),
        ("priest", {"options": "bow"}, "options"),
        ("saphira", {"options": "horse"}, "options"),
    ],
)
def test_a_profile_keeps_to_its_limits(unit, values, field):
    with pytest.raises(rulesets.BadInput) as refused:
        RULES.build(unit, values)
    assert refused.value.field == field


def test_a_rider_has_his_horses_exhaustion_and_fears_pikes():
    brom = RULES.build("brom", {"options": "horse"})
    assert brom.side["exhaustion"] == 40 + 50
    assert odds({"rules": ["pike"]}, "melee", **brom.target).mean_wounds == close(plus(4))
