"""Fights between units too large for whole matrices."""

from fractions import Fraction as F
from math import comb

import numpy as np
import pytest

import rulesets
from rulesets.core import limits, moves
from tests.rulesets import by_hand
from tests.rulesets.by_hand import close, uniform

pytestmark = pytest.mark.slow

VENGIS, FANTASY = rulesets.get("vengis-9"), rulesets.get("total-realism")


@pytest.fixture
def in_blocks(monkeypatch):
    """Small units take the way of large ones, where fractions can follow them."""
    monkeypatch.setattr(moves, "KEPT_WHOLE", 0)
    monkeypatch.setattr(moves, "_NARROWEST_BLOCK", 2)


def side(models, wounds, **weapon):
    weapons = [{"models": models, "skill": 4, "strength": 4} | weapon]
    return {"toughness": 4, "wounds": wounds, "weapons": weapons}


@pytest.mark.parametrize(("wounds", "leader"), [(1, 1), (1, 4), (2, 1), (2, 2), (3, 5)])
def test_mixed_weapons_and_leaders_agree_with_fractions(in_blocks, wounds, leader):
    mixed = side(4, wounds, damage="D3") | {"leader_wounds": leader}
    mixed["weapons"] += side(2, 1, damage=2)["weapons"]
    attacks = [uniform([1, 2, 3], F(1, 4))] * 4 + [{2: F(1, 4)}] * 2
    order = [{side: lambda alive: attacks[6 - alive :]} for side in (0, 1)]
    expected = by_hand.fight([[wounds] * 5 + [leader]] * 2, lambda _: order, 3)
    odds = VENGIS.fight({"sides": [mixed, mixed], "rounds": 3})
    assert odds.endings.tolist() == close(expected)


def test_striking_together_agrees_with_fractions(in_blocks):
    sides = [{"models": 5, "wounds": 2, "frontage": 3, "attacks": 2}, {"models": 6, "attacks": 2}]
    blow = [{1: F(1, 4)}]
    together = {
        0: lambda alive: blow * 2 * min(alive, 3),
        1: lambda alive: blow * 2 * min(alive, 5),
    }
    expected = by_hand.fight([[2] * 5, [1] * 6], lambda _: [together], 3)
    assert FANTASY.fight({"sides": sides, "rounds": 3}).endings.tolist() == close(expected)


def binomial(tries, p):
    return np.array([comb(tries, n) * p**n * (1 - p) ** (tries - n) for n in range(tries + 1)])


def test_a_round_between_units_at_the_limits_is_exact():
    odds = VENGIS.fight({"sides": [side(200, 5)] * 2, "rounds": 1})
    first, second = np.zeros(201), np.zeros(201)
    for dealt, chance in enumerate(binomial(200, 1 / 4)):
        second[dealt // 5] += chance
        for taken, then in enumerate(binomial(200 - dealt // 5, 1 / 4)):
            first[taken // 5] += chance * then
    assert [each.tolist() for each in odds.slain] == close([first.tolist(), second.tolist()])


def test_a_long_fight_at_the_limits_is_exact():
    """Only the first side can do harm, so it has won once 1,000 of its blows have landed."""
    odds = VENGIS.fight({"sides": [side(200, 5), side(200, 5, attacks=0)]})

    def won_by(rounds):
        tries = 200 * rounds
        return 1 - F(sum(comb(tries, n) * 3 ** (tries - n) for n in range(1000)), 4**tries)

    assert odds.endings[19, 0] == pytest.approx(float(won_by(20) - won_by(19)), abs=1e-10)


def test_a_fight_that_costs_too_much_stops_after_a_whole_round_and_says_so(monkeypatch):
    question = {"sides": [side(30, 2)] * 2}
    monkeypatch.setattr(limits, "FIGHT_WORK", 80_000_000)
    stopped = VENGIS.fight(question)
    monkeypatch.undo()
    rounds = len(stopped.endings)
    asked = VENGIS.fight(question | {"rounds": rounds})
    assert stopped.leaves_out[0].startswith(f"Rounds after round {rounds}:")
    assert stopped.unfinished == asked.unfinished > 0.01
    assert stopped.slain[0].tolist() == asked.slain[0].tolist()


def test_the_first_round_is_followed_whatever_it_costs(monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 1)
    odds = VENGIS.fight({"sides": [side(1, 1)] * 2})
    assert odds.endings.tolist() == close([[1 / 4, 3 / 4 * 1 / 4, 0]])
    assert odds.leaves_out[0].startswith("Rounds after round 1:")


@pytest.mark.parametrize(
    ("large", "message"),
    [
        (side(201, 1), r"sides\[1\].weapons: arm 201 models; the limit is 200"),
        (side(143, 7), r"sides\[1\].wounds: come to 1,001 in the unit; the limit is 1,000"),
        (side(26, 20), "come to 520 .* limit is 500 in a fight, when one model has 20"),
    ],
)
def test_a_side_past_a_limit_is_refused(large, message):
    with pytest.raises(rulesets.BadInput, match=message):
        VENGIS.fight({"sides": [side(1, 1), large]})
