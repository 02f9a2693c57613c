from campaign.engine.battle.boosts import SetCap
from campaign.engine.battle.claims import Claim
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.state.factions import Aim
from campaign.engine.steps.counters import Fortify, PlaceStorms
from campaign.engine.steps.moves import DeclineMoves, Move
from campaign.engine.steps.takeovers import TakeOver
from campaign.engine.steps.turn_order import PickPosition
from campaign.engine.steps.turns import Pass
from tests.engine.table import Table, faction, refused


def test_7_1_old_counters_are_lifted_and_the_new_order_is_kept():
    table = Table("1 2")
    table["I-A1"].storm = table["I-A2"].fortified = True
    table.script("order, player 2", 6)
    table.script("order, player 1", 1)
    table.skip_until("position")
    assert (table["I-A1"].storm, table["I-A2"].fortified) == (False, False)
    table.do(PickPosition(2, 1), Pass(2), Pass(1))
    assert (table.game.turn, table.pending) == (5, [("attack", 2)])


def test_7_2_counters_are_placed_in_turn_order_before_takeovers():
    both = faction(fortify=5, warp_storm=True)
    table = Table("1 2 3", factions={1: both, 3: both})
    table.skip_until("fortify")
    table.do(Fortify(1, ["I-A1"]), PlaceStorms(1, []), Fortify(3, []))
    assert table.told("takeovers-rolled") == []
    table.do(PlaceStorms(3, ["I-A1"]))
    assert (table["I-A1"].fortified, table["I-A1"].storm) == (True, True)


def test_7_3_each_hex_rolls_a_die_with_hives_and_cities_and_claims_build_on_each_other():
    table = Table("1H 1C 1 .H . . 2", II="1 .")
    table.script("player 1, world I,", 4, 3, 6)
    table.script("player 1, world II", 5)
    table.skip_until("takeover")
    assert (table.legal(), table.legal("I-A4")) == ({"I-A4"}, {"I-A5"})
    for hexes in (["I-A4", "I-A5", "I-A6"], ["II-A2"], ["I-A5"]):
        with refused("7.3"):
            table.do(TakeOver(1, hexes))
    table.do(TakeOver(1, ["I-A4", "I-A5"]))
    assert table.owners() == "11111.2"


def moving(drawing, **options):
    table = Table(drawing, **options)
    table.skip_until("move")
    return table


def test_7_4_an_empty_hex_is_taken_at_once_and_a_spaceport_moved_to_gives_no_move():
    table = moving("1P 1 2", II=".P")
    table.do(Move(1, "I-A2", "II-A1"))
    assert (table.owners(), table.owners("II"), table.game.turn) == ("1.2", "1", 4)


def test_7_4_a_spaceport_captured_before_its_owners_place_gives_no_move():
    table = moving("1P 1 2P 2 .", one_battle_at_a_time=True)
    table.do(Move(1, "I-A2", "I-A3"))
    table.decide(1, 0)
    assert (table.game.turn, table.pending) == (4, [("attack", 1)])


def test_7_4_a_spaceport_gained_before_a_players_place_gives_a_move():
    table = moving("1P 1 2 .P .", one_battle_at_a_time=True, defender_claims=True)
    table.do(Move(1, "I-A2", "I-A3"))
    table.decide(0, 4)
    table.do(Claim(2, 1, ["I-A4"]))
    assert table.pending == [("move", 2)]


def test_7_4_a_step_stored_with_everyones_moves_counted_gives_none_back():
    table = moving("1P 1P 2P 2 . .")
    table[1].part.moves, table[2].part.moves = 1, 3
    table.do(SetCap(1, 500), Move(1, "I-A1", "I-A5"))
    assert (table.pending, table[2].part.moves) == ([("move", 2)], 1)


def test_7_4_an_attacker_counts_tiles_on_the_origins_world_with_lines_to_the_origin():
    table = moving("1P 1M 1 2 1M", II="2B 2 1H")
    table.do(Move(1, "I-A3", "II-A2"))
    ours, theirs = table.briefing().attacker, table.briefing().defender
    assert (ours.primary_hq, ours.support, ours.points, theirs.elites) == (0, 2, 1030, 1)


def test_7_4_the_origin_is_locked_then_left_only_if_the_target_is_taken():
    table = moving("1P 1P 1 2P", II="2 2 .")
    table.do(Move(1, "I-A3", "II-A1"))
    with refused("3.4"):
        table.do(Move(1, "I-A3", "II-A2"))
    table.decide(0, 0)
    assert table.owners() == "1112"
    table.do(Move(1, "I-A3", "II-A2"))
    with refused("3.4"):
        table.do(Move(2, "I-A4", "I-A3"))
    table.do(DeclineMoves(2))
    table.decide(4, 0)
    assert (table.owners(), table.legal(), table.game.turn) == ("11.2", {"II-A3"}, 3)
    table.do(Claim(1, 2, ["II-A3"]))
    assert table.game.turn == 4


def test_7_5_an_objective_is_scored_at_an_appraisal_and_stays_complete():
    table = Table("1 1X 2", factions={1: faction(HoldHexes(1, "x"))})
    table.skip_until(turn=3)
    assert table[1].completed == []
    table.skip_until(turn=4)
    table.do(Pass(1))
    table.attack("I-A2", (1, 0))
    table.skip_until(turn=7)
    assert table[1].completed == [Aim.PRIMARY]
