"""Fights under the campaign's own rules and Chapter Approved, and look out, sir."""

from collections import Counter
from fractions import Fraction as F
from random import Random

import pytest

import rulesets
from tests.rulesets.by_hand import chance, close, fails_on_2d6, plus, uniform
from tests.rulesets.by_model import fresh, melee, one_round, struck

MAGRANAX, APPROVED = rulesets.get("magranax"), rulesets.get("chapter-approved")
AXE = {"strength": 5, "save_modifier": -2, "damage": "D3", "rules": ["strikes-last"]}
BIKERS = {"weapon_skill": 4, "toughness": 4, "initiative": 4, "leadership": 8, "save": 3}
BIKERS |= {"weapons": [{"models": 2, "strength": 4}, AXE]}
OGRES = {"toughness": 4, "wounds": 2, "leadership": 6, "save": 5}
OGRES |= {"weapons": [{"models": 2, "attacks": 2, "strength": 5, "save_modifier": -1}]}
SWORD_BLOW = {1: plus(3) * plus(4) * (1 - plus(5))}
AXE_BLOW = uniform([1, 2, 3], plus(3) * plus(3))
CLUB_BLOW = {1: plus(4) * plus(3) * (1 - plus(4))}


def model(blow, speed, wounds=1, attacks=1, charging=False):
    blows = [blow] * attacks
    return {"wounds": wounds, "speed": speed, "blows": blows, "first": blows + [blow] * charging}


def models(ogres_speed, charger=0):
    bikers = [model(SWORD_BLOW, 4, charging=charger == 0)] * 2
    bikers.append(model(AXE_BLOW, 0, charging=charger == 0))
    return bikers, [model(CLUB_BLOW, ogres_speed, 2, 2, charging=charger == 1)] * 2


def by_speed(number):
    return [lambda _, model, __, speed=speed: model["speed"] == speed for speed in range(5, -1, -1)]


@pytest.mark.parametrize("morale", ["tested", "ignored"])
@pytest.mark.parametrize(("initiative", "charger"), [(2, 0), (4, 1), (5, 2)])
def test_initiative_orders_the_blows_and_the_loser_tests_morale(initiative, charger, morale):
    fails = [fails_on_2d6(8), fails_on_2d6(6)] if morale == "tested" else [0, 0]
    endings, broken = melee(models(initiative, charger), by_speed, 4, fails=fails)
    result = MAGRANAX.fight(
        {
            "sides": [BIKERS, OGRES | {"initiative": initiative}],
            "charger": ["first", "second", "neither"][charger],
            "morale": morale,
            "rounds": 4,
        }
    )
    assert result.endings.tolist() == close(endings)
    assert list(result.broken) == close(broken)
    assert [side.sum() for side in result.slain] == close([1, 1])


def test_a_fearless_side_never_breaks():
    result = MAGRANAX.fight({"sides": [BIKERS, OGRES | {"rules": ["fearless"]}]})
    assert result.broken[0] > 0 and result.broken[1] == 0


@pytest.mark.parametrize("swapped", [False, True])
def test_hit_and_run_is_a_round_of_melee_a_test_and_then_shots_at_minus_one(swapped):
    sides = models(3)
    bolter = {"blows": [{1: plus(4) * plus(4) * (1 - plus(5))}]}
    away, wins, slain = 0, 0, Counter()
    start = fresh(sides[0]), fresh(sides[1])
    for (bikers, ogres), p in one_round(sides, start, by_speed(0), first=True).items():
        alive = sum(bikers[0])
        leaves = 1 - fails_on_2d6(8 - (3 - alive)) if alive and any(ogres[0]) else 0
        for shot, q in struck(ogres, [bolter] * alive).items():
            slain[shot[0].count(0)] += p * leaves * q
            away += p * leaves * q * any(shot[0])
            wins += p * leaves * q * (not any(shot[0]))
        slain[ogres[0].count(0)] += p * (1 - leaves)
        if alive and 4 - sum(ogres[0]) > 3 - alive:
            wins += p * (1 - leaves) * (fails_on_2d6(6) if any(ogres[0]) else 1)
    guns = [{"models": 3, "skill": 4, "strength": 4, "rules": ["rapid-fire"]}]
    asked = [BIKERS | {"guns": guns}, OGRES]
    result = MAGRANAX.fight(
        {
            "sides": asked[::-1] if swapped else asked,
            "charger": "second" if swapped else "first",
            "situation": ["hit-and-run"],
            "rounds": 1,
        }
    )
    assert (result.got_away, result.wins[swapped]) == tuple(close([away, wins]))
    assert result.slain[not swapped].tolist() == close([slain[n] for n in range(3)])


@pytest.mark.parametrize(
    ("rules", "speeds"), [([], (4, 10)), (["frag-grenades"], (10, 10))], ids=["cover", "grenades"]
)
def test_cover_strikes_first_a_power_fist_last_and_a_tie_is_rolled_off(rules, speeds):
    sword = {1: plus(3) * plus(4) * (1 - plus(4))}
    fist = {2: plus(3) * plus(2)}  # S8 kills T4 outright
    club = {1: plus(4) * plus(4) * (1 - plus(3))}
    marines = [model(sword, 4, charging=True)] * 2 + [model(fist, 0, charging=True)]
    nobs = [model(club, 3, 2, 2)] * 2

    def order(number):
        def speed(side, model):
            return speeds[side] if model["speed"] and not number else model["speed"]

        return [lambda n, model, _, at=at: speed(n, model) == at for at in (10, 4, 3, 0)]

    fails, tie = [fails_on_2d6(8), fails_on_2d6(7)], chance(lambda a, b: a < b, 2)
    endings, broken = melee([marines, nobs], order, 3, fails=fails, tie=tie)
    weapons = [{"models": 2, "strength": 4}, {"from": "power-fist", "user_strength": 4}]
    enemy = {"toughness": 4, "wounds": 2, "save": 4, "rules": ["in-cover"]}
    enemy["weapons"] = [{"models": 2, "attacks": 2, "strength": 4}]
    sides = [BIKERS | {"weapons": weapons, "rules": rules}, enemy]
    result = APPROVED.fight({"sides": sides, "rounds": 3})
    assert result.endings.tolist() == close(endings)
    assert list(result.broken) == close(broken)


@pytest.mark.parametrize(
    ("side", "options", "field"),
    [
        ({}, {"charger": "neither"}, "charger"),
        ({"guns": [{"models": 4, "strength": 4}]}, {}, "sides[0].guns"),
        ({"guns": [{"strength": 4}] * 2}, {}, "sides[0].guns[1].models"),
        ({"guns": [{"attacks": 21, "strength": 4}]}, {}, "sides[0].guns[0].attacks"),
    ],
)
def test_a_hit_and_run_that_cannot_be_is_refused(side, options, field):
    with pytest.raises(rulesets.BadInput) as refused:
        MAGRANAX.fight({"sides": [BIKERS | side, OGRES], "situation": ["hit-and-run"]} | options)
    assert refused.value.field == field


def test_terminators_have_no_grenades():
    side = {"toughness": 4, "weapons": [{"strength": 4}]}
    with pytest.raises(rulesets.BadInput, match="Terminators"):
        APPROVED.fight({"sides": [side | {"rules": ["terminator-armour", "frag-grenades"]}, side]})


SORCERER = {"toughness": 5, "wounds": 3, "save": 3, "guards": 2, "look_out": 3}
SORCERER |= {"guard_toughness": 4, "guard_save": "-"}
GUARDED = {"weapons": [{"models": 9, "skill": 4, "strength": 5, "damage": 2}], "target": SORCERER}


def test_guards_take_a_sorcerers_hits_until_they_are_all_slain():
    states = {(2, 3): F(1)}
    for _ in range(9):
        after = Counter()
        for (guards, wounds), p in states.items():
            passed = plus(3) if guards else 0
            on_a_guard = plus(3) * passed * plus(3)
            on_him = plus(3) * (1 - passed) * plus(4) * (1 - plus(3))
            after[guards - 1, wounds] += p * on_a_guard
            after[guards, max(wounds - 2, 0)] += p * on_him
            after[guards, wounds] += p * (1 - on_a_guard - on_him)
        states = +after
    assert MAGRANAX.odds(GUARDED).wipe_out == close(sum(p for (_, w), p in states.items() if not w))


def test_a_guards_dice_are_rolled_apart_from_the_sorcerers():
    [volley] = MAGRANAX.roll(GUARDED, Random(1)).volleys
    assert {"Look out, sir", "To wound, on a guard"} <= {throw.name for throw in volley.throws}


def test_guards_protect_only_a_single_model():
    with pytest.raises(rulesets.BadInput, match="guards: protect one"):
        MAGRANAX.odds(GUARDED | {"target": SORCERER | {"models": 2}})


@pytest.mark.parametrize(("rules", "needs"), [([], 4), (["character"], 3)])
def test_only_a_character_keeps_a_bs_above_five(rules, needs):
    weapons = [{"skill": 6, "strength": 4, "hit_modifier": -2, "rules": rules}]
    result = MAGRANAX.odds({"weapons": weapons, "target": {"toughness": 4}})
    assert result.mean == close(plus(needs) * plus(4))


def test_warp_spiders_are_built_at_twice_the_points_of_another_squad():
    values = {"models": 5, "points": 22}
    assert MAGRANAX.build("squad", values).points == 110
    assert MAGRANAX.build("warp-spiders", values).points == 220


def test_a_built_squad_shoots_and_fights_with_its_own_stats():
    squad = MAGRANAX.build("squad", {"models": 1, "ballistic_skill": 5, "melee_strength": "+1"})
    for kind, expected in (("shooting", plus(2) * plus(4)), ("melee", plus(4) * plus(3))):
        attack = {key: squad.attacks[kind][key] for key in ("weapons", "situation")}
        assert MAGRANAX.odds(attack | {"target": squad.target}).mean == close(expected)
    result = MAGRANAX.fight({"sides": [squad.side] * 2, "charger": "neither", "rounds": 1})
    assert result.draw == close((plus(4) * plus(3)) ** 2)
