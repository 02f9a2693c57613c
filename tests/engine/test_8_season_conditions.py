"""Holding hexes at several appraisals in a row, and wins against targets."""

from dataclasses import replace

import pytest

from campaign.engine.battle.amendments import AmendResult
from campaign.engine.conditions.hexes import HoldHexes, HoldNamedHex
from campaign.engine.conditions.marked import BeatTargets
from campaign.engine.conditions.objectives import blocking_hexes, share, stage_progress
from campaign.engine.corrections import CorrectHex, CorrectTally
from campaign.engine.state.factions import Aim
from campaign.engine.state.result import Result
from campaign.engine.steps.failstates import DeclareFailstate
from campaign.engine.steps.start import Start
from tests.engine.table import Table, faction

MASTER = HoldHexes(1, "master", appraisals=3)


def holding(*owners, condition=MASTER):
    """The Master hex has each of these owners at one appraisal."""
    table = Table("1 1* 2", factions={1: faction(condition)}, appraisal_every=1)
    for owner in owners:
        table.do(CorrectHex("I-A2", owner))
        table.skip_until(turn=table.game.turn + 1)
    return table


def streak(table):
    [[_, run]] = stage_progress(table.game, table[1], Aim.PRIMARY, 1)
    return run.have, run.need


@pytest.mark.parametrize(
    ("owners", "so_far"),
    [((), 0), ((1,), 1), ((1, 1), 2), ((1, 1, 2), 0), ((1, 1, 2, 1), 1), ((1, 2, 1, 1), 2)],
)
def test_8_10_only_an_unbroken_run_of_appraisals_counts(owners, so_far):
    table = holding(*owners)
    assert (streak(table), table[1].completed) == ((so_far, 3), [])


@pytest.mark.parametrize("owners", [(1, 1, 1), (1, 2, 1, 1, 1), (1, 1, 1, 2)])
def test_8_10_the_third_in_a_row_completes_the_objective_for_good(owners):
    assert holding(*owners)[1].completed == [Aim.PRIMARY]


def test_8_10_a_hex_that_is_lost_and_retaken_between_appraisals_still_counts():
    table = holding(1, 1)
    table.do(CorrectHex("I-A2", 2), CorrectHex("I-A2", 1))
    table.skip_until(turn=4)
    assert table[1].completed == [Aim.PRIMARY]


def test_8_10_a_failstate_battle_won_before_the_second_scoring_saves_the_run():
    table = holding(1, 1)
    table.do(CorrectHex("I-A2", 2, held=4))
    assert blocking_hexes(table.game, table[1], Aim.PRIMARY) == [table["I-A2"]]
    table.skip_until("failstate")
    table.do(DeclareFailstate(1, "I-A2"))
    table.decide(1, 0)
    assert table[1].completed == [Aim.PRIMARY]


def test_8_10_progress_is_half_the_hex_and_half_the_run():
    table = holding(1)
    assert share(table.game, table[1], Aim.PRIMARY) == pytest.approx((1 + 1 / 3) / 2)


def test_8_10_a_longer_run_keeps_the_count_and_other_hexes_start_it_again():
    table = holding(1, 1)
    table[1].faction = faction(replace(MASTER, appraisals=5))
    assert streak(table) == (2, 5)
    table[1].faction = faction(HoldNamedHex(hex="I-A1", appraisals=3))
    assert streak(table) == (0, 3)


def hunting(wins):
    table = Table("2 1 3\n2 1 3", factions={1: faction(BeatTargets(wins))})
    table[1].marked = [2]
    return table


@pytest.mark.parametrize(
    ("hex", "score", "wins"),
    [("I-A1", (1, 0), 1), ("I-A1", (1, 1), 0), ("I-A1", (0, 1), 0), ("I-A3", (1, 0), 0)],
)
def test_8_5_only_a_win_against_a_target_counts(hex, score, wins):
    table = hunting(1)
    table.attack(hex, score)
    assert (table[1].target_wins, table[1].completed) == (wins, [Aim.PRIMARY] * wins)


def test_8_5_a_defence_counts_too():
    table = hunting(2)
    table.attack("I-A1", (1, 0))
    table.attack("I-A2", (0, 1))
    assert table[1].completed == [Aim.PRIMARY]


def test_8_5_an_amended_result_or_a_correction_moves_the_count_both_ways():
    table = hunting(1)
    table.attack("I-A1", (1, 0))
    table.do(AmendResult(1, Result(score=(0, 1))))
    assert (table[1].target_wins, table[1].completed) == (0, [])
    table.do(AmendResult(1, Result(score=(2, 0))), AmendResult(1, Result(score=(3, 0))))
    assert (table[1].target_wins, table[1].completed) == (1, [Aim.PRIMARY])
    table.do(CorrectTally(1, "target-wins", 0))
    assert table[1].completed == []


def test_8_5_an_army_that_counts_wins_is_given_targets_at_the_start():
    table = Table(". " * 30, factions={1: faction(BeatTargets(1))}, to_start=5, starting_hexes=1)
    table.do(Start())
    assert len(table[1].marked) == 2
