from campaign.engine import Phase
from campaign.engine.away import SetAway
from campaign.engine.battle.reports import Settle, Void
from campaign.engine.state.result import Result
from campaign.engine.steps.turns import DeclareAttack, Pass
from tests.engine.table import Table, refused


def test_3_1_declarations_do_not_wait_and_the_turn_ends_with_the_last_battle():
    table = Table("1 2")
    with refused("3.1", "waiting for Army 1"):
        table.do(Pass(2))
    first, second = table.attack("I-A2"), table.attack("I-A1")
    table.do(Settle(second, Result()))
    assert table.game.turn == 1
    table.do(Settle(first, Result()))
    assert table.game.turn == 2


def test_3_1_with_one_battle_at_a_time_the_next_player_waits():
    table = Table("1 2", one_battle_at_a_time=True)
    table.attack("I-A2")
    assert table.pending == [("report", 1), ("report", 2)]
    table.decide(0, 0)
    assert table.pending == [("attack", 2)]


def test_3_1_a_player_with_no_target_passes_without_being_asked():
    table = Table("1 - 2 3")
    assert table.pending == [("attack", 2)]


def test_3_2_a_line_bends_over_own_and_unoccupied_hexes():
    table = Table("""
        1   3   2   2
          .   .   3   2
    """)
    assert table.legal() == {"I-A2", "I-A3", "I-B3"}
    battle = table.attack("I-A3")
    assert table.game.attacks[battle].line == ["I-A1", "I-B1", "I-B2", "I-A3"]


def test_3_2_the_target_is_an_enemys_hex_on_a_world_where_the_attacker_stands():
    table = Table("1 . 2 2", II="2")
    for hex in ("I-A1", "I-A2", "I-A4", "II-A1"):
        with refused("3.2"):
            table.attack(hex)


def test_3_3_each_sensor_on_that_world_crosses_one_hex_of_the_defenders():
    table = Table("1S 2 . 2 2", II="1S 1S")
    assert table.legal() == {"I-A2", "I-A4"}
    with refused("3.3", "2 hexes"):
        table.attack("I-A5")


def test_3_3_a_third_players_hexes_always_block():
    table = Table("1S 1S 3 2")
    assert table.legal() == {"I-A3"}
    with refused("3.2", "block"):
        table.attack("I-A4")


def test_3_3_a_line_may_cross_a_confirmed_hex():
    assert Table("1S 2:4 2").legal() == {"I-A3"}


def test_3_4_a_hex_with_a_battle_pending_is_locked():
    table = Table("1 3 2 1")
    table.attack("I-A2")
    assert table.legal() == {"I-A4"}
    with refused("3.4"):
        table.attack("I-A2")


def test_3_4_a_declared_attack_stands_when_its_line_is_cut():
    table = Table("1 2")
    first = table.attack("I-A2")
    table.attack("I-A1", (1, 0))
    table.do(Settle(first, Result(score=(1, 0))))
    assert table.owners() == "21"


def test_3_5_a_confirmed_hex_cannot_be_attacked_in_a_turn():
    with refused("3.5"):
        Table("2 1 2:4").attack("I-A3")


def test_3_6_an_appraisal_follows_every_third_turn():
    table = Table("1 2")
    table.skip_until(turn=8)
    assert [event["turn"] for event in table.told("appraisal-began")] == [3, 6]


def test_3_7_a_player_is_attacked_no_more_often_than_the_limit():
    table = Table("2 1 3 3 2", attacked_limit=1)
    table.attack("I-A3")
    with refused("3.7"):
        table.do(DeclareAttack(2, "I-A4"))
    table.do(Void(1), DeclareAttack(2, "I-A4"))


def test_3_7_a_player_who_is_away_passes_and_is_safe_for_two_turns_in_a_row():
    table = Table("3 1 2", appraisal_every=9)
    table.do(SetAway(2, True))
    for _ in range(2):
        with refused("3.7", "away"):
            table.attack("I-A3")
        table.do(Pass(1), Pass(3))
    assert (table.game.turn, table[2].away) == (3, False)
    with refused("3.7", "2 turns"):
        table.do(SetAway(2, True))
    assert "I-A3" in table.legal()


def test_3_7_nobody_can_attack_and_then_hide():
    table = Table("1 2")
    table.attack("I-A2")
    table.do(SetAway(1, True))
    assert (table.game.phase, table.legal()) == (Phase.TURN, {"I-A1"})


def test_3_7_a_player_left_with_nobody_to_attack_is_told_why():
    table = Table("3 1 1 2 2 3 - 4", attacked_limit=1)
    table.attack("I-A4")
    table.attack("I-A3")
    passes = [(event["player"], event["why"]) for event in table.told("passed")]
    assert passes == [(3, "all-protected"), (4, "no-target")]
