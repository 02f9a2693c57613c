"""Paces other than the usual one: another order of steps, and armies that act at once."""

from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.engine import paces
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.corrections import CorrectHex
from campaign.engine.steps.moves import DeclineMoves, Move, MovesStep
from campaign.engine.steps.start import Withdraw
from campaign.engine.steps.takeovers import TakeOver, TakeoversStep
from campaign.engine.steps.turns import DeclareAttack, Pass, TurnStep
from campaign.engine.steps.wipeouts import Reconsolidate
from tests.engine.table import Table, refused
from tests.engine.test_whole_campaigns import at_random, new_game, play


def use(monkeypatch, **lists):
    pace = replace(paces.BY_TURNS, **lists)
    monkeypatch.setattr(paces, "of", lambda game: pace)


def test_an_appraisal_has_the_steps_that_its_pace_lists_in_their_order(monkeypatch):
    use(monkeypatch, appraisal=[MovesStep(), TakeoversStep()])
    table = Table("1P . . 2", appraisal_every=1)
    table.script("takeovers", 6, 1)
    table.do(Pass(1), Pass(2))
    assert table.pending == [("move", 1)]
    table.do(DeclineMoves(1))
    assert table.pending == [("takeover", 1)]
    table.do(TakeOver(1, []))
    assert (table.game.turn, table.told("order-rolled")) == (2, [])


def test_armies_that_act_at_once_answer_in_any_order_and_only_once(all_at_once):
    table = Table("1 2 3")
    assert table.pending == [("attack", 1), ("attack", 2), ("attack", 3)]
    first, _, _ = decisions = engine.pending(table.game)
    assert len({decision.key for decision in decisions}) == 3
    table.do(Pass(3))
    with refused("3.1", "waiting for Army 1 to attack or pass and Army 2 to attack or pass"):
        table.do(Pass(3))
    table.do(Pass(2))
    assert engine.pending(table.game) == [first]
    table.do(Pass(1))
    assert table.game.turn == 2


def test_each_army_rolls_for_takeovers_once_and_a_hex_goes_to_the_quicker(all_at_once):
    table = Table(". 1 . 2 . 3 .", appraisal_every=1)
    table.script("takeovers", 6, 6, 6)
    table.skip_until("takeover")
    assert table.pending == [("takeover", 1), ("takeover", 2), ("takeover", 3)]
    table.do(TakeOver(2, ["I-A3"]))
    with refused("7.3", "held by Army 2"):
        table.do(TakeOver(1, ["I-A3"]))
    table.do(TakeOver(1, ["I-A1"]), TakeOver(3, ["I-A5"]))
    assert table.owners() == "112233."
    assert [event["player"] for event in table.told("takeovers-rolled")] == [1, 2, 3]


def test_an_army_whose_last_choice_another_takes_is_passed_over(all_at_once):
    table = Table("1 . 2", appraisal_every=1)
    table.script("takeovers", 6, 6)
    table.skip_until("takeover")
    table.do(TakeOver(2, ["I-A2"]))
    assert table.game.turn == 2


def test_moves_are_counted_once_for_armies_that_act_at_once(all_at_once):
    table = Table("1P 1P . . 2P 3P", appraisal_every=1)
    table.skip_until("move")
    table.do(Move(1, "I-A2", "I-A3"), Move(1, "I-A3", "I-A4"), Withdraw(3))
    assert table.pending == [("move", 2)]
    table.do(DeclineMoves(2))
    assert table.game.turn == 2


def test_wiped_out_armies_each_roll_once(all_at_once):
    table = Table("1 2 3 4 . .")
    table.script("wiped out", 6, 1, 6)
    table.do(*(CorrectHex(hex, None) for hex in ("I-A2", "I-A3", "I-A4")))
    assert table.pending == [("reconsolidate", 2), ("reconsolidate", 4)]
    table.do(Reconsolidate(4, "I-A6"), Reconsolidate(2, "I-A5"))
    assert [event["player"] for event in table.told("wipeout-rolled")] == [2, 3, 4]
    assert table.owners() == "1...24"


@pytest.mark.parametrize("choose", [self_play, at_random])
@pytest.mark.parametrize("armies", [2, 4, 7])
def test_a_campaign_of_armies_that_act_at_once_reaches_its_end(all_at_once, armies, choose):
    rng = Random(armies)
    game = new_game(armies, rng)
    game.settings = replace(game.settings, last_turn=6)
    play(game, rng, choose)
    assert game.last_attack > 0


class TwoAttacksEach(TurnStep):
    def begin(self, game, dice):
        super().begin(game, dice)
        game.queue = [army for army in game.queue for _ in range(2)]


def test_a_second_attack_in_a_turn_has_its_own_dice_and_the_first_keeps_its_place(monkeypatch):
    use(monkeypatch, turn=[TwoAttacksEach()])
    table = Table("2 1 2")
    table.do(Pass(1), Pass(2))
    first = engine.pending(table.game)[0]
    table.do(DeclareAttack(1, "I-A1"))
    assert engine.pending(table.game)[0] != first
    table.do(DeclareAttack(1, "I-A3"))
    assert [attack.place for attack in table.game.attacks.values()] == [
        "turn 2, attack of player 1",
        "turn 2, attack 2 of player 1",
    ]
