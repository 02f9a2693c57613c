from dataclasses import replace

import pytest

from campaign.engine import Phase, campaign_points
from campaign.engine.autopilot.hex_values import worths
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.reports import Report, Settle
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.corrections import CorrectHex
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import Stop, standings
from campaign.engine.steps.start import Withdraw
from campaign.engine.tile_effects import describe_effects
from tests.engine.night import Night
from tests.engine.table import KINDS, Table, faction

AN_X = HoldHexes(1, "x")


def by_points(drawing, kind=Table, **settings):
    """A hex gives 1 and a hive 4, a game 1, a win 2 more, and the objectives 10 and 5."""
    table = kind(drawing, victory="points", **settings)
    hive = replace(KINDS["hive"], campaign_points=3)
    table.game.board.tiles = KINDS | {"hive": hive}
    for hex in table.game.board.hexes.values():
        hex.tile = table.game.board.tiles[hex.tile.slug]
    return table


def parts(table, army):
    return tuple(campaign_points.of_armies(table.game)[army].parts.values())


def ranked(table):
    return [(row.army.number, row.points.total) for row in standings(table.game)]


def test_9_5_hexes_score_by_kind_for_as_long_as_they_are_held():
    table = by_points("1 1 2H 2")
    assert ranked(table) == [(2, 5), (1, 2)]
    table.do(CorrectHex("I-A3", 1))
    assert ranked(table) == [(1, 6), (2, 1)]


def test_the_key_gives_the_points_of_a_tile_that_has_no_effect():
    game = by_points("1 2X").game
    assert describe_effects(KINDS["x"], game.settings, game.terms) == "Worth 1 campaign point"


def test_9_5_a_hex_under_a_storm_scores_nothing():
    table = by_points("1 1 2H 2")
    table["I-A3"].storm = True
    assert ranked(table) == [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    ("result", "attacker", "defender"),
    [
        (Result(Grade.MINOR), (2, 1, 2, 0), (1, 1, 0, 0)),
        (Result(Grade.DRAW), (1, 1, 0, 0), (2, 1, 0, 0)),
        (Result(Grade.SLAUGHTERED), (1, 1, 0, 0), (2, 1, 2, 0)),
        (Result(Grade.MINOR, forfeit=True), (2, 1, 2, 0), (1, 0, 0, 0)),
    ],
)
def test_9_5_a_game_scores_once_its_result_stands(result, attacker, defender):
    table = by_points("1 2 2")
    number = table.attack("I-A2")
    table.do(Report(1, number, Result(Grade.MAJOR)))
    assert parts(table, 1) == (1, 0, 0, 0)
    table.do(Settle(number, result))
    assert (parts(table, 1), parts(table, 2)) == (attacker, defender)


def test_9_5_a_win_scores_while_its_claim_is_still_owed():
    table = by_points(". 1 2 2")
    table.attack("I-A3", (4, 0))
    assert ("claim", 1) in table.pending and parts(table, 1) == (2, 1, 2, 0)


def test_9_5_an_amendment_moves_the_win_and_voiding_takes_the_game_back():
    table = by_points("1 2 2")
    number = table.attack("I-A2", (1, 1))
    table.do(AmendResult(number, Result(Grade.MINOR_DEFEAT)))
    assert (parts(table, 1), parts(table, 2)) == ((1, 1, 0, 0), (2, 1, 2, 0))
    table.do(AmendResult(number, None))
    assert ranked(table) == [(2, 2), (1, 1)]


def test_9_5_both_objectives_score_but_do_not_end_the_campaign():
    factions = {1: faction(AN_X, AN_X)}
    table = by_points("1X 2", factions=factions, appraisal_every=1, earliest_end=1)
    table.skip_until(turn=2)
    assert (table.game.phase, parts(table, 1)) == (Phase.TURN, (1, 0, 0, 15))


@pytest.mark.parametrize(("to_win", "turn", "why"), [(4, 2, "points"), (5, 5, "last-turn")])
def test_9_5_enough_points_end_the_campaign_at_the_next_appraisal(to_win, turn, why):
    table = by_points("1 2H", points_to_win=to_win, appraisal_every=2, last_turn=5)
    table.skip_until()
    assert table.game.turn == turn
    assert table.told("ended") == [{"kind": "ended", "why": why, "player": 2, "points": 4}]


def test_9_5_a_tie_goes_to_wins_then_hexes_then_the_turn_order():
    assert ranked(by_points("1 2")) == [(1, 1), (2, 1)]
    assert ranked(by_points("1H 2 2 2 2")) == [(2, 4), (1, 4)]
    table = by_points("1 1 1 2")
    table.attack("I-A4", (0, 1))
    assert ranked(table) == [(2, 4), (1, 4)]


def test_9_5_an_army_that_is_out_comes_last_and_a_stop_counts_the_points_as_they_are():
    table = by_points("1 2 2 3", points_per_win=50)
    table.attack("I-A2", (1, 0))
    table.do(Withdraw(1), Stop())
    assert ranked(table) == [(2, 2), (3, 1), (1, 51)]
    assert table.told("ended")[0]["player"] == 2


def test_9_5_each_game_of_a_team_scores_and_a_friendly_does_not():
    night = by_points("1 1 2 2", Night, teams=(2, 2), map_games=1)
    night.play(11, 21)
    night.play(12, 22, score=(0, 1))
    assert night.play(11, 22, score=(9, 0)).kind == "friendly"
    assert (parts(night, 1), parts(night, 2)) == ((2, 2, 0, 0), (2, 2, 2, 0))


def test_9_5_a_bye_counts_as_a_game_when_its_turn_closes():
    night = by_points("1 2 3", Night, teams=(1, 1, 1))
    night.pair()
    army = night.byes[0] // 10
    assert parts(night, army) == (1, 0, 0, 0)
    night.draw_all()
    night.close()
    assert parts(night, army) == (1, 1, 0, 0)


def test_9_5_a_stand_in_scores_nothing_for_anyone():
    night = by_points("1 2 3", Night, teams=(1, 1, 1))
    night[2].idle_turns = 2
    battle = night.record(11, 31, score=(0, 1), defending=2)
    night.do(Settle(battle.number, Result(score=(0, 1))))
    assert ranked(night) == [(1, 2), (2, 1), (3, 1)]


def test_12_3_the_pairing_puts_armies_together_that_are_close_in_points():
    worlds = {"II": "2 - 4H 4H", "M": "."}
    night = by_points("1 1 - 3H 3 3", Night, teams=(1, 1, 1, 1), points_per_hex=0, **worlds)
    night.do(CorrectHex("II-A1", None), CorrectHex("M-A1", 2), CorrectHex("II-A4", None))
    # By hexes the order would be 3, 1, 2, 4.
    assert [army for army, _ in ranked(night)] == [3, 4, 1, 2]
    assert night.pair() == [(11, 21), (31, 41)]


def best_for(table, army):
    worth = worths(table.game, table[army])
    return max(worth, key=worth.get).id


def test_the_autopilot_prefers_points_to_a_useful_tile_and_to_a_worthless_objective():
    table = by_points(".H .P .X 1 2", factions={1: faction(AN_X)}, points_for_primary=0)
    assert best_for(table, 1) == "I-A1"
    table.game.settings = replace(table.game.settings, points_for_primary=10)
    assert best_for(table, 1) == "I-A3"
