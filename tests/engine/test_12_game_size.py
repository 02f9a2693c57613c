import pytest

from campaign.engine.battle.boosts import SetCap
from campaign.engine.battle.sizes import AgreeSize
from campaign.engine.corrections import CorrectHex
from tests.engine.table import Table, refused


@pytest.mark.parametrize(("turn", "points"), [(1, 750), (2, 900), (3, 1250), (4, 1250)])
def test_12_9_a_list_gives_each_turn_its_size_and_the_last_size_goes_on(turn, points):
    table = Table("1 2", game_size="list", sizes_by_turn=(750, 900, 1250), first_turn=turn)
    table.game.turn = turn
    assert table.briefing("I-A2").attacker.points == points


def test_12_9_bonuses_and_the_largest_army_apply_to_a_listed_size():
    table = Table("1M 2", game_size="list", sizes_by_turn=(750,))
    assert table.briefing("I-A2").attacker.points == 772
    table.do(SetCap(2, 500))
    assert table.briefing("I-A2").attacker.points == 515


def test_12_9_an_agreed_size_replaces_the_hexs_points_and_the_largest_army():
    table = Table("1M 2 3", game_size="agreed")
    battle = table.attack("I-A2")
    assert table.briefing().base == 1000
    table.do(SetCap(1, 500), AgreeSize(2, battle, 2000))
    assert (table.briefing().attacker.points, table.briefing().defender.points) == (2060, 2000)
    assert table.told("size-agreed")[0]["points"] == 2000
    for points, words in [(2000, "already"), (0, "from 1 to"), (100_001, "from 1 to")]:
        with refused("12.9", words):
            table.do(AgreeSize(1, battle, points))
    with refused("5", "not in that battle"):
        table.do(AgreeSize(3, battle, 500))


def test_12_9_players_agree_a_size_only_where_the_gm_allows_it():
    table = Table("1 2")
    battle = table.attack("I-A2")
    with refused("12.9", "do not choose"):
        table.do(AgreeSize(1, battle, 500))


@pytest.mark.parametrize(
    ("fewer", "points"), [(4, 1000), (5, 1050), (9, 1050), (10, 1100), (15, 1150), (25, 1150)]
)
def test_12_9_the_underdog_gets_5_percent_for_every_5_hexes_on_the_whole_map(fewer, points):
    table = Table("1 2", II="2 " * fewer, underdog=True)
    attack, defence = table.briefing("I-A2"), table.briefing("I-A1", attacker=2)
    assert (attack.attacker.points, attack.defender.points) == (points, 1000)
    assert (defence.attacker.points, defence.defender.points) == (1000, points)


def test_12_9_the_underdogs_hexes_are_counted_when_the_battle_is_declared():
    table = Table("1 2", II="2 2 2 2 2", underdog=True)
    table.attack("I-A2")
    table.do(CorrectHex("II-A1", 1))
    (reason,) = table.briefing().attacker.reasons
    assert (reason.text, reason.bonus.percent) == ("Underdog, with 1 hex against 6", 5)
    assert Table("1 2", II="2 2 2 2 2").briefing("I-A2").attacker.points == 1000
