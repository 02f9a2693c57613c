import pytest

from campaign.engine.abilities.greater_good import GiveUpHex
from campaign.engine.battle.boosts import SpendArtifact
from campaign.engine.battle.claims import Claim
from campaign.engine.battle.reports import Confirm, Dispute, Forfeit, Postpone, Report, Settle, Void
from campaign.engine.battle.stakes import stakes
from campaign.engine.state.army import Ban
from campaign.engine.state.board import Artifact, Bonus
from campaign.engine.state.result import Grade, Result, grade_of
from campaign.engine.state.settings import Settings
from campaign.engine.steps.turns import Pass
from tests.engine.table import Table, faction, refused


def test_5_the_margin_decides_and_follows_the_settings():
    assert [grade_of(m, Settings()).level for m in range(-6, 8)] == [
        *(-3, -2, -2, -1, -1, -1),
        0,
        *(1, 1, 1, 2, 2, 3, 3),
    ]
    hundred = Settings(major_margin=16, slaughter_margin=31)
    assert [grade_of(m, hundred).level for m in (15, 16, 30, 31)] == [1, 2, 2, 3]


def test_5_one_side_reports_and_may_amend_and_the_other_confirms():
    table = Table("1 2 2")
    battle = table.attack("I-A2")
    table.do(Report(1, battle, Result(score=(0, 1))))
    with refused("5"):
        table.do(Confirm(1, battle))
    with refused("5"):
        table.do(Report(2, battle, Result()))
    table.do(Dispute(2, battle))
    assert ("settle", None) in table.pending
    table.do(Report(1, battle, Result(Grade.MINOR)))
    assert table.owners() == "122"
    table.do(Confirm(2, battle))
    assert table.owners() == "112"


def test_5_1_a_minor_victory_takes_the_hex_and_no_more():
    table = Table("1 2 . 2")
    table.attack("I-A2", (3, 0))
    assert (table.owners(), table.pending) == ("11.2", [("attack", 2)])


def test_5_2_a_major_victory_claims_a_hex_touching_any_of_theirs_on_that_world():
    table = Table(". 1 2 . . 2", II="1 .")
    battle = table.attack("I-A3", (4, 0))
    assert table.legal(kind="claim") == {"I-A1", "I-A4"}
    for hexes in (["II-A2"], ["I-A5"], ["I-A1", "I-A4"]):
        with refused("5.2"):
            table.do(Claim(1, battle, hexes))
    assert table.game.turn == 1
    table.do(Claim(1, battle, ["I-A4"]))
    assert (table.owners(), table.game.turn) == (".111.2", 2)


def test_5_2_claims_are_first_come_and_lapse_when_no_hex_is_left():
    table = Table("3 3 1 . 2 3 3")
    table.attack("I-A2", (4, 0))
    second = table.attack("I-A6", (4, 0))
    table.do(Claim(2, second, ["I-A4"]))
    assert table.game.attacks == {}


def test_5_3_a_loser_who_has_yet_to_declare_is_banned_in_this_turn_only():
    table = Table("1 2 2", II="1 2")
    table.attack("I-A2", (6, 0))
    assert table.legal() == {"II-A1"}
    with refused("5.3"):
        table.attack("I-A2")
    table.do(Pass(2), Pass(1))
    assert table.legal() == {"I-A2", "II-A1"}


def test_5_3_a_loser_who_has_declared_is_banned_in_the_next_turn_only():
    table = Table("1 2 2", II="1 2")
    battle = table.attack("I-A2")
    table.do(Pass(2), Settle(battle, Result(score=(6, 0))), Pass(1))
    assert table.legal() == {"II-A1"}
    table.do(Pass(2), Pass(1))
    assert table.legal() == {"I-A2", "II-A1"}


def test_5_3_a_ban_that_was_stored_for_the_next_turn_falls_in_that_turn():
    table = Table("1 2", II="1 2")
    table[2].bans = [Ban(winner=1, world="I", turn=2, attack=1)]
    table.do(Pass(1))
    assert table.legal() == {"I-A1", "II-A1"}
    table.do(Pass(2), Pass(1))
    assert table.legal() == {"II-A1"}


def test_5_3_the_ban_also_falls_in_the_last_turn():
    table = Table("1 2 2", II="1 2", last_turn=1)
    battle = table.attack("I-A2")
    assert "may not attack" in stakes(table.game, table.game.attacks[battle])[0].effect
    table.decide(6, 0)
    assert table.legal() == {"II-A1"}


@pytest.mark.parametrize("score", [(2, 2), (0, 9)])
def test_5_4_on_a_draw_or_a_defenders_win_the_hex_stays_and_nothing_is_claimed(score):
    table = Table("1 2 .")
    table.attack("I-A2", score)
    assert (table.owners(), table.game.attacks, table[1].bans) == ("12.", {}, [])


def test_5_4_with_the_setting_a_defender_gets_the_claim_and_the_protection():
    table = Table("3 1 2 .", defender_claims=True)
    battle = table.attack("I-A3", (0, 6))
    table.do(Claim(2, battle, ["I-A4"]), Pass(2), Pass(3))
    assert (table.owners(), table.legal()) == ("3122", {"I-A1"})


def test_5_5_a_forfeit_is_a_minor_victory_without_the_little_waaagh():
    table = Table("1 2 2 .", factions={2: faction(little_waaagh=True)})
    table.do(Forfeit(2, table.attack("I-A2")))
    assert (table.owners(), table.game.attacks) == ("112.", {})


def test_5_5_a_void_battle_gives_back_all_but_a_sacrificed_hex():
    table = Table("1 1 2", factions={1: faction(greater_good=5)})
    table.game.artifacts, table[1].artifacts = {1: Artifact(1, "Seal", Bonus(5))}, [1]
    battle = table.attack("I-A3")
    table.do(SpendArtifact(1, battle, 1), GiveUpHex(1, battle, "I-A1"), Void(battle))
    assert (table.owners(), table["I-A3"].held, table[1].artifacts) == (".12", 0, [1])


def test_5_5_a_postponed_battle_lets_the_turn_end_but_never_passes_an_appraisal():
    table = Table("2 1 2", appraisal_every=2)
    battle = table.attack("I-A3")
    table.do(Postpone(battle), Pass(2))
    assert (table.game.turn, table.legal()) == (2, {"I-A1"})
    with refused("5.5"):
        table.do(Postpone(battle))
    table.do(Pass(1), Pass(2))
    assert table.game.appraisal == 0
    table.do(Settle(battle, Result()))
    assert table.game.appraisal == 1


def test_5_5_a_reported_slaughter_cannot_be_softened_by_a_forfeit():
    table = Table("1 2 2")
    battle = table.attack("I-A2")
    table.do(Report(1, battle, Result(score=(9, 0))))
    with refused("5.5", "too late"):
        table.do(Forfeit(2, battle))
    table.do(Dispute(2, battle))
    with refused("5.5", "too late"):
        table.do(Forfeit(2, battle))


@pytest.mark.parametrize(("last_turn", "told"), [(1, False), (2, True)])
def test_5_3_there_is_no_ban_for_a_turn_that_will_not_come(last_turn, told):
    table = Table("1 2 2", last_turn=last_turn)
    battle = table.attack("I-A2")
    table.do(Pass(2))
    slaughter = stakes(table.game, table.game.attacks[battle])[0]
    table.do(Settle(battle, Result(Grade.SLAUGHTER)))
    assert ("may not attack" in slaughter.effect, bool(table.told("banned"))) == (told, told)
    assert len(table.game.armies[2].bans) == told


@pytest.mark.parametrize("again", [(3, 0), (2, 0)])
def test_5_reporting_again_does_not_end_a_dispute(again):
    table = Table("1 2 2")
    battle = table.attack("I-A2")
    table.do(Report(1, battle, Result(score=(3, 0))), Dispute(2, battle))
    table.do(Report(1, battle, Result(score=again)))
    assert table.pending[-1] == ("settle", None)
    table.do(Confirm(2, battle))
    assert table.game.past_attacks[battle].result.score == again
