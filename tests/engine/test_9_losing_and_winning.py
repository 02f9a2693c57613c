import pytest

from campaign.engine import Phase
from campaign.engine.battle.reports import Postpone, Void
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.corrections import CorrectHex
from campaign.engine.state.army import Army, Status
from campaign.engine.state.attack import Stage
from campaign.engine.state.factions import Aim
from campaign.engine.steps.deployment import Deploy
from campaign.engine.steps.ending import CallLastTurn, Rank, Stop, standings
from campaign.engine.steps.moves import Move
from campaign.engine.steps.start import Withdraw
from campaign.engine.steps.turns import Pass
from campaign.engine.steps.wipeouts import Reconsolidate
from tests.engine.table import Table, faction, refused

AN_X = HoldHexes(1, "x")


def wipe_out(die, drawing="3 1 2 . .", **settings):
    table = Table(drawing, **settings)
    table.script("wiped out", die)
    table.attack("I-A3", (1, 0))
    table.do(Pass(3))
    return table


def test_9_1_a_wiped_out_player_returns_on_two_then_needs_three():
    table = wipe_out(2)
    table.do(Reconsolidate(2, "I-A5"))
    table.script("wiped out", 2)
    table.attack("I-A5", (1, 0))
    table.do(Pass(3))
    assert [event["needed"] for event in table.told("wipeout-rolled")] == [2, 3]
    assert table[2].status is Status.ELIMINATED


def test_9_1_no_unoccupied_hex_eliminates_them_whatever_they_roll():
    assert wipe_out(6, "3 1 2")[2].status is Status.ELIMINATED


def test_9_1_with_nobody_eliminated_they_try_again_next_time():
    table = wipe_out(1, elimination=False)
    table.script("wiped out", 2)
    table.do(Pass(1), Pass(3))
    assert table.pending == [("reconsolidate", 2)]


def test_9_1_the_roll_also_follows_the_spaceport_moves():
    table = Table("1P 1 2 3")
    table.skip_until("move")
    table.script("wiped out", 6)
    table.do(Move(1, "I-A2", "I-A3"))
    table.decide(1, 0)
    assert (table.game.phase, table.legal()) == ("moves", {"I-A2"})


def last_turn(table):
    table.skip_until()
    return table.game.turn


def test_9_2_both_objectives_end_it_from_turn_twelve_and_otherwise_turn_eighteen_does():
    assert last_turn(Table("1X 2", factions={1: faction(AN_X, AN_X)})) == 12
    assert last_turn(Table("1X 2", factions={1: faction(AN_X)})) == 18


def test_9_2_the_last_turn_is_always_followed_by_an_appraisal():
    table = Table("1X 2", factions={1: faction(AN_X)}, last_turn=None)
    table.do(CallLastTurn())
    assert (last_turn(table), table[1].completed) == (1, [Aim.PRIMARY])


def test_9_2_calling_the_last_turn_makes_it_wait_for_a_postponed_battle():
    table = Table("1 2")
    battle = table.attack("I-A2")
    table.do(Postpone(battle), CallLastTurn(), Pass(2))
    assert table.pending == [("report", 1), ("report", 2)]
    table.do(Void(battle))
    assert table.game.appraisal == 1


def test_9_2_stopping_voids_the_pending_battles():
    table = Table("1 2")
    battle = table.attack("I-A2")
    table.do(Stop())
    assert (table.pending, table.game.past_attacks[battle].stage) == ([], Stage.VOID)


def test_9_3_ranks_follow_objectives_and_the_eliminated_lose():
    table = Table("1 2 3 4 5")
    done = [[], [Aim.SECONDARY], [Aim.PRIMARY], list(Aim), list(Aim)]
    for number, aims in enumerate(done, 1):
        table[number].completed = aims
    table.do(Withdraw(5), Stop())
    assert [(row.army.number, row.rank.label) for row in standings(table.game)] == [
        (4, "Overall winner"),
        (3, "Winner"),
        (2, "Not a loser"),
        (1, "Loser"),
        (5, "Loser"),
    ]


def test_9_3_the_champion_is_named_by_progress_and_then_by_hexes():
    hives = faction(HoldHexes(3, "hive"))
    table = Table("1 1 1 2H 3H 3", factions=dict.fromkeys((1, 2, 3), hives))
    table.do(Stop())
    assert [row.army.number for row in standings(table.game)] == [3, 2, 1]
    assert table.told("ended")[0]["player"] == 3


def test_9_3_the_last_player_left_is_at_least_a_winner():
    table = Table("1 2")
    table.do(Withdraw(1))
    best = standings(table.game)[0]
    assert (table.game.phase, best.army.number, best.rank) == (Phase.ENDED, 2, Rank.WINNER)


def test_9_4_withdrawing_frees_their_hexes_voids_their_battles_and_play_goes_on():
    table = Table("1 2 3")
    table.attack("I-A2")
    table.do(Withdraw(2))
    assert (table.owners(), table.pending) == ("1.3", [("attack", 3)])
    with refused("9.4"):
        table.do(Withdraw(2))


@pytest.mark.parametrize(("leaver", "owners"), [(1, ".22.3"), (2, "11..3")])
def test_9_4_withdrawing_during_a_little_waaagh_leaves_no_battle_open(leaver, owners):
    table = Table("1 2 2 . 3", factions={2: faction(little_waaagh=True)})
    table.attack("I-A2", (1, 0))
    table.do(Withdraw(leaver))
    while ("claim", 2) in table.pending:
        table.skip_until(turn=2)
    assert (table.owners(), table.game.attacks) == (owners, {})


def test_9_4_a_late_joiner_deploys_before_the_next_turn_and_goes_last():
    table = Table("1 2 . .", starting_hexes=2)
    table.game.armies[3] = Army(3, "Late", faction())
    table.do(Pass(1), Pass(2))
    assert (table.game.turn, table.pending) == (1, [("deploy", 3)])
    table.do(Deploy(3, ["I-A3", "I-A4"]))
    assert (table.game.turn, table.game.queue) == (2, [1, 2, 3])


def test_9_4_a_late_joiner_waits_while_there_is_no_room():
    table = Table("1 2")
    table.game.armies[3] = Army(3, "Late", faction())
    table.do(Pass(1), Pass(2))
    assert (table.game.turn, table[3].status) == (2, Status.JOINING)


def test_9_4_someone_who_joins_while_another_deploys_does_not_miss_the_turn():
    table = Table("1 2 . .", starting_hexes=1)
    table.game.armies[3] = Army(3, "Late", faction())
    table.do(Pass(1), Pass(2))
    table.game.armies[4] = Army(4, "Later", faction())
    table.do(Deploy(3, ["I-A3"]), Deploy(4, ["I-A4"]))
    assert (table.game.turn, table.game.queue) == (2, [1, 2, 3, 4])


def test_9_4_a_late_joiner_with_no_room_enters_play_with_a_hex_from_the_gm():
    table = Table("1 1 2")
    table.game.armies[3] = Army(3, "Late", faction())
    table.do(Pass(1), Pass(2))
    assert [event["player"] for event in table.told("no-room")] == [3]
    table.do(CorrectHex("I-A1", 3), Pass(1), Pass(2))
    assert (table.game.turn, table.game.queue) == (3, [1, 2, 3])


@pytest.mark.parametrize("leavers", [[1], [2], [1, 2]])
def test_9_4_late_joiners_keep_the_campaign_going(leavers):
    table = Table("1 2", starting_hexes=1)
    for n in range(3, 3 + len(leavers)):
        table.game.armies[n] = Army(n, "Late", faction())
    table.do(*map(Withdraw, leavers))
    assert Rank.WINNER not in [row.rank for row in standings(table.game)]
    for n, leaver in enumerate(leavers, 3):
        table.do(Deploy(n, [f"I-A{leaver}"]))
    assert (table.game.phase, table.game.turn, len(table.game.queue)) == (Phase.TURN, 2, 2)


def test_9_2_a_late_joiner_with_no_turn_to_come_does_not_keep_the_campaign_going():
    table = Table("1 2", last_turn=1)
    table.game.armies[3] = Army(3, "Late", faction())
    table.do(Withdraw(1))
    assert table.told("ended") == [{"kind": "ended", "why": "last-player", "player": 2}]
