import pytest

from campaign.engine.battle.reports import Void
from campaign.engine.conditions.hexes import ConfirmHexes, HoldHexes
from campaign.engine.conditions.objectives import blocking_hexes, threatened_hexes
from campaign.engine.state.factions import Aim, Objective, StageOrder
from campaign.engine.steps.failstates import DeclareFailstate
from campaign.engine.steps.moves import Move
from tests.engine.table import Table, faction, refused

TWO_HIVES = HoldHexes(2, "hive")
AN_X = HoldHexes(1, "x")


def test_6_1_a_hex_counts_wins_and_draws_and_a_new_owner_starts_again():
    table = Table("1 2:1 2", appraisal_every=9)
    for turn, (score, held) in enumerate([((0, 0), 2), ((0, 3), 3), ((1, 0), 0)], 2):
        table.attack("I-A2", score)
        assert table["I-A2"].held == held
        table.skip_until(turn=turn)


@pytest.mark.parametrize(("counts", "held"), [(False, 3), (True, 4)])
def test_6_1_appraisals_count_only_with_the_setting(counts, held):
    table = Table("1 2:3", appraisals_count=counts)
    table.skip_until(turn=4)
    assert table["I-A2"].held == held


def test_6_2_the_fourth_attack_held_confirms_the_hex():
    table = Table("1 2:3")
    table.attack("I-A2", (0, 0))
    assert table.told("confirmed") == [{"kind": "confirmed", "player": 2, "hexes": ["I-A2"]}]


def test_6_2_each_player_attacks_a_confirmed_hex_at_most_once_an_appraisal():
    table = Table("1P 1P 1 2:4 2")
    table.skip_until("move")
    table.do(Move(1, "I-A3", "I-A4"))
    table.decide(0, 0)
    assert table.legal("I-A3") == {"I-A5"}
    with refused("6.2"):
        table.do(Move(1, "I-A3", "I-A4"))


def blocked(drawing, objective):
    table = Table(drawing, factions={1: faction(objective)})
    return [hex.id for hex in blocking_hexes(table.game, table[1], Aim.PRIMARY)]


def test_6_3_an_objective_is_blocked_only_when_it_cannot_do_without_confirmed_hexes():
    assert blocked("1 2H:4 2H 2H", TWO_HIVES) == []
    assert blocked("1 2H:4 2H:4 2H", TWO_HIVES) == ["I-A2", "I-A3"]
    assert blocked("1H:4 2H 2", TWO_HIVES) == []
    assert blocked("1 2H:4", TWO_HIVES) == []


def test_6_3_a_count_of_confirmed_hexes_is_never_blocked():
    assert blocked("1 2:4 2:4", ConfirmHexes(2)) == []


def test_6_3_only_stages_that_are_open_now_can_be_blocked():
    stages = (TWO_HIVES, HoldHexes(1, "x", stage=2))
    assert blocked("1 .H .H 2X:4", Objective(stages, StageOrder.LAST_WAITS)) == []
    assert blocked("1 .H .H 2X:4", Objective(stages)) == ["I-A4"]


def test_6_3_a_needed_hex_one_attack_from_confirmed_is_a_threat():
    table = Table("1 2X:3 2H:3 2H 2H", factions={1: faction(AN_X, TWO_HIVES)})
    assert threatened_hexes(table.game, table[1], Aim.PRIMARY) == [table["I-A2"]]
    assert threatened_hexes(table.game, table[1], Aim.SECONDARY) == []


def failstate():
    table = Table("1B 2", II="2X:4 2B", factions={1: faction(AN_X)})
    table.skip_until("failstate")
    with refused("6.3"):
        table.do(DeclareFailstate(1, "II-A2"))
    table.do(DeclareFailstate(1, "II-A1"))
    return table


def test_6_3_a_failstate_battle_needs_no_line_and_a_win_is_scored_at_once():
    table = failstate()
    assert (table.briefing().attacker.elites, table.briefing().defender.elites) == (0, 1)
    table.decide(1, 0)
    assert (table.owners("II"), table[1].completed) == ("12", [Aim.PRIMARY])


def test_6_3_losing_fails_the_objective_for_good():
    table = failstate()
    table.decide(0, 1)
    table["II-A1"].owner = 1
    table.skip_until(turn=7)
    assert (table[1].failed, table[1].completed) == ([Aim.PRIMARY], [])


@pytest.mark.parametrize("void", [False, True])
def test_6_3_a_draw_or_void_leaves_it_until_the_next_appraisal(void):
    table = failstate()
    table.do(Void(1)) if void else table.decide(1, 1)
    assert (table.game.turn, table[1].failed) == (4, [])
    table.skip_until("failstate")
    assert table.game.appraisal == 2


def test_6_3_they_are_fought_one_at_a_time_and_only_while_still_blocked():
    table = Table("1 2 3X:4 3", factions={1: faction(AN_X), 2: faction(AN_X)})
    table.skip_until("failstate")
    table.do(DeclareFailstate(1, "I-A3"))
    assert table.pending == [("report", 1), ("report", 3)]
    table.decide(1, 0)
    assert table.game.turn == 4
