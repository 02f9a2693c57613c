from campaign.engine.abilities.battle_barge import UseBattleBarge
from campaign.engine.battle.amendments import AmendResult, Past
from campaign.engine.battle.claims import Claim
from campaign.engine.battle.proposals import propose
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.corrections import (
    CorrectArtifact,
    CorrectHex,
    CorrectObjective,
    CorrectTally,
    ObjectiveState,
)
from campaign.engine.state.attack import Stage
from campaign.engine.state.board import Artifact, Bonus
from campaign.engine.state.factions import Aim, Role, Species
from campaign.engine.state.result import Grade, Kills, Result, Slain
from campaign.engine.steps.failstates import DeclareFailstate
from campaign.engine.steps.moves import Move
from tests.engine.table import Table, faction, refused

SOULS = {1: faction(TakeSouls(10))}


def humans(count):
    return Kills((Slain(Species.HUMAN, Role.BASIC, count),))


def test_a_new_owner_for_a_contested_hex_voids_its_battle():
    table = Table("1 2 2 3")
    battle = table.attack("I-A2")
    table.do(CorrectHex("I-A2", 3, 2))
    assert (table["I-A2"].held, table.game.past_attacks[battle].stage) == (2, Stage.VOID)


def test_a_corrected_tally_completes_and_reopens_its_objective():
    table = Table("1 2", factions=SOULS)
    table.do(CorrectTally(1, "souls", 10))
    assert table[1].completed == [Aim.PRIMARY]
    table.do(CorrectTally(1, "souls", 9))
    assert table[1].completed == []
    with refused("8.9"):
        table.do(CorrectTally(2, "souls", 5))


def test_an_objective_and_an_artifact_can_be_corrected():
    table = Table("1 2", factions=SOULS)
    table.game.artifacts = {1: Artifact(1, "Seal", Bonus(5))}
    table.do(CorrectObjective(1, Aim.PRIMARY, ObjectiveState.FAILED), CorrectArtifact(2, 1))
    assert (table[1].failed, table[2].artifacts) == ([Aim.PRIMARY], [1])
    table.do(
        CorrectObjective(1, Aim.PRIMARY, ObjectiveState.COMPLETE), CorrectArtifact(2, 1, False)
    )
    assert (table[1].failed, table[1].completed, table[2].artifacts) == ([], [Aim.PRIMARY], [])


def amend(table, result, fought_since=()):
    table.do(AmendResult(1, result, propose(table.game, 1, result, Past(), fought_since)))


def test_amending_a_slaughter_to_a_draw_gives_back_the_hex_the_claim_and_the_freedom_to_attack():
    table = Table("1 2:2 . 2")
    table.do(Claim(1, table.attack("I-A2", (6, 0)), ["I-A3"]))
    amend(table, Result(score=(3, 3)))
    assert (table.owners(), table["I-A2"].held, table[2].bans) == ("12.2", 3, [])


def test_amending_a_defeat_to_a_major_victory_proposes_the_hex_and_a_claim():
    table = Table(".H 1 2 2")
    table.attack("I-A3", (0, 1))
    amend(table, Result(Grade.MAJOR))
    assert table.owners() == "1112"
    amend(table, Result(Grade.MINOR))
    assert table.owners() == ".112"


def test_a_hex_fought_over_since_is_left_alone():
    table = Table("1 2 2")
    table.attack("I-A2", (1, 0))
    assert propose(table.game, 1, Result(), Past(), {"I-A2"}) == []


def test_tallies_follow_an_amended_or_voided_result():
    table = Table("1 2", factions=SOULS)
    table.attack("I-A2", (0, 0), attacker_kills=humans(12))
    amend(table, Result(attacker_kills=humans(7)))
    assert (table[1].souls, table[1].completed, table["I-A2"].held) == (7, [], 1)
    amend(table, None)
    assert (table[1].souls, table["I-A2"].held) == (0, 0)


def test_amending_a_lost_failstate_battle_reopens_the_objective():
    table = Table("1 2 2X:4", factions={1: faction(HoldHexes(1, "x"))})
    table.skip_until("failstate")
    table.do(DeclareFailstate(1, "I-A3"))
    table.decide(0, 1)
    amend(table, Result())
    assert table[1].failed == []


def test_5_5_a_battle_voided_after_its_result_no_longer_counts_against_the_limit():
    table = Table("1 2 3", attacked_limit=1)
    table.attack("I-A2", (0, 1))
    amend(table, None)
    table.skip_until("attack", 3)
    assert table.legal() == {"I-A2"}


def test_5_5_voiding_an_earlier_turns_battle_leaves_this_turns_limit_alone():
    table = Table("1 2 3", attacked_limit=1)
    table.attack("I-A2", (0, 1))
    table.skip_until(turn=2)
    table.attack("I-A2")
    amend(table, None)
    assert table[2].attacked == 1


def test_5_5_a_landing_voided_after_its_result_gives_back_the_barge_and_the_attempt():
    table = Table("1P 1P 2:4 2", factions={1: faction(battle_barge=5)})
    table.skip_until("move")
    table.do(Move(1, "I-A1", "I-A3"), UseBattleBarge(1, 1))
    table.decide(0, 1)
    amend(table, None)
    table.do(Move(1, "I-A1", "I-A3"), UseBattleBarge(1, 2))
    assert table.briefing().attacker.percent == 5


def test_8_4_a_hex_given_to_a_third_player_during_a_little_waaagh_stays_theirs():
    table = Table("1 2 2 . 3", factions={2: faction(little_waaagh=True)})
    battle = table.attack("I-A2", (1, 0))
    table.do(CorrectHex("I-A2", 3), Claim(2, battle, []))
    assert table.owners() == "132.3"
