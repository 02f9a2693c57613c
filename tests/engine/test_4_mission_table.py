from campaign.engine.battle.missions import DAWN_ASSAULT, SetMission
from campaign.engine.corrections import CorrectHex
from campaign.engine.nights.retargeting import ChangeTarget, OfferAttack
from campaign.engine.state.attack import Mission
from tests.engine.night import Night
from tests.engine.table import Table, refused

MISSIONS = Mission("Ambush"), Mission("Ford", "Hold the ford."), Mission("Siege")


def with_missions(table, *rolls):
    table.game.missions = MISSIONS
    table.script("table of missions", *rolls)
    return table


def test_4_7_a_battles_mission_is_rolled_once_and_outlasts_a_new_table():
    table = with_missions(Table("1 2 2 ."), 2, 1)
    battle = table.game.attacks[table.attack("I-A2")]
    table.game.missions = MISSIONS[:1]
    table.do(CorrectHex("I-A4", 1))
    assert battle.table_mission == Mission("Ford", "Hold the ford.")
    assert [(e["name"], e["die"], e["sides"]) for e in table.told("mission-drawn")] == [
        ("Ford", 2, 3)
    ]
    with refused("4.7", "already has its mission"):
        table.do(SetMission(1, battle.number, DAWN_ASSAULT))


def test_4_7_the_mission_stays_when_the_other_side_attacks_instead():
    night = with_missions(Night("1 1 2 2"), 3, 1)
    night.pair()
    battle = night.battle
    night.do(OfferAttack(battle.attacker, 1), ChangeTarget(battle.defender, 1))
    assert (night.battle.attacker, night.battle.table_mission.name) == (battle.defender, "Siege")


def test_4_7_a_game_that_is_already_played_or_begun_gets_no_mission():
    assert with_missions(Night("1 2")).record(11, 21).table_mission is None
    table = Table("1 2 .")
    table.do(SetMission(1, table.attack("I-A2"), DAWN_ASSAULT))
    with_missions(table).do(CorrectHex("I-A3", 1))
    assert table.told("mission-drawn") == []
