"""Section 13: orders all at once."""

from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.engine import Phase
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle import lifecycle
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.sheets.following import follow, unasked
from campaign.engine.sheets.step import CloseSheets, HandInSheet, SheetDecision
from campaign.engine.sheets.suggestions import outlook, suggested
from campaign.engine.sheets.wishes import Sheet, WishedMove
from campaign.engine.state.factions import Aim
from campaign.engine.steps.start import Start, Withdraw
from tests.engine.table import Table, faction, refused
from tests.engine.test_whole_campaigns import new_game, play

MASTER = HoldHexes(1, "master")


def collecting(drawing, **settings):
    """Appraisal 1, whose sheets are due. Army 1 picks its position first, then 2, then 3."""
    table = Table(drawing, **{"appraisal_every": 1, "order_sheets": True} | settings)
    if table.game.phase == Phase.TURN:
        table.skip_until("sheet")
    table.script("order", 6, 4, 2)
    return table


def deploying(drawing, **settings):
    table = Table(drawing, to_start=2, order_sheets=True, starting_artifacts=0, **settings)
    table.do(Start())
    table.script("order", 6, 1)
    return table


def carry_out(table, *in_order):
    """Follow the sheets of armies 1, 2 and so on. Gives each wish that was skipped, and why."""
    sheets, skipped = dict(enumerate(in_order, 1)), []
    table.do(CloseSheets())
    while due := [each for each in engine.pending(table.game) if unasked(table.game, each)]:
        followed = follow(table.game, due[0], sheets.get(due[0].army))
        sheets[due[0].army] = followed.rest
        skipped += [(due[0].army, wish["hex"], wish["why"]) for wish in followed.skipped]
        table.do(followed.command)
    return skipped


def test_13_1_every_army_owes_a_sheet_at_once_and_the_dice_wait_for_the_last():
    table = collecting("1 2 3 .")
    assert table.pending == [("sheet", 1), ("sheet", 2), ("sheet", 3)]
    table.do(HandInSheet(3), HandInSheet(1))
    with refused("13.1", "waiting for Army 2"):
        table.do(HandInSheet(1))
    assert table.told("order-rolled") == []
    table.do(HandInSheet(2))
    assert table.pending == [("position", 1)]
    with refused("13.1", "No order sheets"):
        table.do(CloseSheets())


def test_13_1_an_army_that_withdraws_is_not_waited_for():
    table = collecting("1 2 3 .")
    table.do(HandInSheet(1), HandInSheet(3), Withdraw(2))
    assert len(table.told("sheets-opened")) == 1


def test_13_2_a_sheet_says_how_many_takeovers_to_expect():
    table = collecting("1H 1C 1 . 2", II="1 .")
    first, second = outlook(table.game, table[1]).takeovers
    assert (first.dice, first.needed, first.expected) == (3, 4, 1.5)
    assert (second.dice, second.needed, second.expected) == (1, 6, pytest.approx(1 / 6))


def test_13_2_the_autopilot_suggests_the_best_hexes_and_moves():
    table = collecting(". 1P 1 .H 2", II=".* .", factions={1: faction(MASTER, fortify=5)})
    assert suggested(table.game, table[1]) == Sheet(
        fortify=("I-A2",), hexes=("I-A4", "I-A1"), moves=(WishedMove("I-A3", "II-A1"),)
    )


def test_13_3_deployment_goes_one_hex_at_a_time_and_skips_what_is_taken():
    table = deploying(". . . . . .", starting_hexes=2)
    skipped = carry_out(
        table, Sheet(hexes=("I-A2", "I-A3", "I-A1")), Sheet(hexes=("I-A3", "I-A6", "I-A4"))
    )
    assert [event["hexes"] for event in table.told("deployed")] == [
        ["I-A2"],
        ["I-A3"],
        ["I-A1"],
        ["I-A4"],
    ]
    assert skipped == [(1, "I-A3", "hex-occupied"), (2, "I-A6", "hex-not-adjacent")]


def test_13_3_a_late_position_gives_way_to_an_early_one():
    table = collecting("1 . 2")
    table.script("takeovers", 6, 6)
    carry_out(table, Sheet(late=True, hexes=("I-A2",)), Sheet(hexes=("I-A2",)))
    assert (table[1].position, table.owners()) == (2, "122")


def test_13_3_a_wish_may_build_on_a_later_one_and_then_the_autopilot_picks():
    table = collecting(".H 1 1 1 . . . 2")
    table.script("takeovers", 6, 6, 6, 1)
    assert carry_out(table, Sheet(hexes=("I-A6", "I-A5"))) == []
    assert table.told("took-over")[0]["hexes"] == ["I-A5", "I-A6", "I-A1"]


def test_13_3_counters_go_on_the_first_legal_wish_of_each_world():
    chaos = faction(warp_storm=True)
    table = collecting("1 2 3 3H", factions={1: chaos, 2: chaos})
    skipped = carry_out(table, Sheet(storms=("I-A3", "I-A2")), Sheet(storms=("I-A3", "I-A1")))
    assert [event["hexes"] for event in table.told("storms-placed")] == [["I-A3"], ["I-A1"]]
    assert skipped == [(2, "I-A3", "hex-under-storm")]


def test_13_3_a_move_to_a_hex_that_was_empty_never_becomes_an_attack():
    table = collecting("1P 1 - . 2 - . .H")
    table.script("takeovers", 1, 1, 6)
    moves = WishedMove("I-A2", "I-A4"), WishedMove("I-A2", "I-A7")
    assert carry_out(table, Sheet(moves=moves)) == [(1, "I-A4", "hex-occupied")]
    assert (table.owners(), table.game.last_attack) == ("1.221.", 0)


@pytest.mark.parametrize("sheet", [None, Sheet()])
def test_13_3_no_battle_starts_unless_a_sheet_asks_for_it(sheet):
    table = collecting("1P 1 2*", factions={1: faction(MASTER)})
    assert suggested(table.game, table[1]).moves == (WishedMove("I-A2", "I-A3", True),)
    carry_out(table, sheet)
    assert (table.game.turn, table.game.last_attack) == (2, 0)


ATTACK = Sheet(moves=(WishedMove("I-A2", "I-A3", True),))


def test_13_4_by_turns_the_appraisal_waits_for_a_spaceport_attack():
    table = collecting("1P 1 2")
    carry_out(table, ATTACK)
    assert (table.game.phase, table.pending) == ("moves", [("report", 1), ("report", 2)])


def test_13_4_by_nights_a_spaceport_attack_is_carried_into_the_next_turn():
    table = collecting("1P 1 2", by_nights=True, one_battle_at_a_time=True)
    carry_out(table, ATTACK)
    assert (table.game.phase, table.game.turn, table.game.attacks[1].due_turn) == ("turn", 2, 2)


def blocked(**settings):
    """Armies 1 and 2 both need the Master hex, over which army 3 has confirmed control."""
    factions = {1: faction(MASTER), 2: faction(MASTER), 3: faction(MASTER)}
    return collecting("1P 1 3*:4 2", factions=factions, by_nights=True, **settings)


def test_13_4_objectives_are_scored_at_once_and_one_failstate_battle_locks_the_hex():
    table = blocked()
    carry_out(table)
    [battle] = table.game.attacks.values()
    assert (battle.attacker, battle.aim, battle.due_turn) == (1, Aim.PRIMARY, 2)
    assert (table.game.turn, table[3].completed) == (2, [Aim.PRIMARY])


def test_13_4_an_objective_is_not_staked_again_while_its_battle_is_open():
    both = faction(HoldHexes(2, "x"))
    table = collecting("1 2X:4 2X:4", factions={1: both}, by_nights=True)
    lifecycle.declare(table.game, lifecycle.draft(table.game, 1, table["I-A2"], aim=Aim.PRIMARY))
    carry_out(table)
    assert (table.game.turn, table.game.last_attack) == (2, 1)


def test_13_4_the_last_appraisal_starts_no_battle():
    table = blocked(last_turn=1, earliest_end=1)
    assert not outlook(table.game, table[1]).may_attack
    table["I-A4"].owner = None  # so that army 1 has somewhere to move, and is asked
    table.script("wiped out", 6)
    assert carry_out(table, ATTACK) == [(1, "I-A3", "last-appraisal")]
    assert (table.game.phase, table.game.last_attack) == (Phase.ENDED, 0)
    assert table.owners() == "1132"


@pytest.mark.parametrize("armies", [2, 7, 12])
def test_a_campaign_by_suggested_sheets_reaches_its_end(armies):
    rng, sheets = Random(armies), {}
    game = new_game(armies, rng)
    game.settings = replace(game.settings, by_nights=False, order_sheets=True, last_turn=6)

    def choose(game, decision, rng):
        if isinstance(decision, SheetDecision):
            sheets[decision.army] = suggested(game, game.armies[decision.army], rng)
        if not unasked(game, decision):
            return self_play(game, decision, rng)
        followed = follow(game, decision, sheets[decision.army], rng)
        sheets[decision.army] = followed.rest
        return followed.command

    play(game, rng, choose)
    assert (game.phase, len(sheets)) == (Phase.ENDED, armies)
