from dataclasses import replace

import pytest

from campaign.engine import Phase
from campaign.engine.battle.amendments import AmendResult, Past
from campaign.engine.battle.boosts import SpendArtifact
from campaign.engine.battle.claims import Claim
from campaign.engine.battle.counter_attacks import CounterAttack
from campaign.engine.battle.players import NamePlayers
from campaign.engine.battle.proposals import propose
from campaign.engine.battle.reports import Confirm, Dispute, Postpone, Settle
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.nights.challenges import AcceptChallenge, Challenge, DeclineChallenge
from campaign.engine.nights.games import RecordGame
from campaign.engine.nights.retargeting import ChangeTarget, OfferAttack
from campaign.engine.state.attack import AttackKind, Stage
from campaign.engine.state.board import Artifact, Bonus
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.result import Kills, Result, Slain
from tests.engine.night import Night
from tests.engine.table import Table, faction, refused

SLAUGHTER, MINOR, MINOR_DEFEAT = (9, 0), (2, 1), (1, 2)


def amend(t, score):
    result = Result(score=score) if score else None
    t.do(AmendResult(1, result, propose(t.game, 1, result, Past())))


def test_12_2_a_game_already_played_is_one_report_and_one_acceptance():
    t = Night("1 2 2")
    t.record(11, 21, "I-A2", MINOR)
    assert (t.owners(), t.pending) == ("122", [("confirm", 2)])
    t.do(Confirm(2, 1))
    assert (t.owners(), t.pending) == ("112", [])


@pytest.mark.parametrize(
    ("attackers", "defenders", "hex", "score", "rule", "words"),
    [
        ([11], [21], "I-A3", MINOR, "3.2", "cannot reach"),
        ([11], [21], "I-A1", MINOR, "12.4", "not held by Army 2"),
        ([11], [21], "I-A2", (-1, 0), "5", "Victory points"),
        ([21], [11], "I-A2", MINOR, "14.3", "does not play for Army 1"),
        ([11, 11], [21], "I-A2", MINOR, "14.3", "named twice"),
        ([11, 12, 13, 14], [21], "I-A2", MINOR, "14.3", "At most 3"),
        ([], [21], "I-A2", MINOR, "14.3", "Say who plays"),
        ([11], [99], "I-A2", MINOR, "14.1", "not in any army"),
    ],
)
def test_12_2_a_refused_record_leaves_no_battle(attackers, defenders, hex, score, rule, words):
    t = Night("1 2 2", (4, 1))
    with refused(rule, words):
        t.do(RecordGame(1, 1, 2, attackers, defenders, hex, Result(score=score)))
    assert (t.game.last_attack, t.game.attacks) == (0, {})


def test_12_2_by_turns_a_game_cannot_be_recorded():
    with refused("12.2", "not being played by club nights"):
        Table("1 2").do(RecordGame(1, 1, 2, [], [], "I-A2", Result()))


def test_12_2_a_challenge_is_a_battle_only_once_accepted():
    t = Night("1 2 2")
    t.do(Challenge(1, [11], [21], 2, "I-A2"))
    assert (t.pending, t.game.locked) == ([("challenge", 2)], set())
    with refused("12.2", "not for Army 1"):
        t.do(AcceptChallenge(1, 1))
    t.do(AcceptChallenge(2, 1))
    assert (t.pending, t.game.locked) == ([("report", 1), ("report", 2)], {"I-A2"})


def test_12_2_a_challenge_is_declined_taken_back_or_lapses_with_the_turn():
    t = Night("1 2")
    for end in lambda: t.do(DeclineChallenge(2, 1)), lambda: t.do(DeclineChallenge(1, 1)), t.close:
        t.do(Challenge(1, [11], [21], 2))
        end()
        assert t.pending == []
    assert len(t.told("challenge-declined")) == len(t.told("challenge-withdrawn")) == 1


def test_12_4_the_army_that_has_attacked_less_attacks_and_then_the_smaller():
    t = Night("1 1 2")
    t.pair()
    assert t.battle.attacker == 2
    t.draw_all()
    t.close()
    t.pair()
    assert t.battle.attacker == 1


def test_12_4_the_attacker_changes_the_target_and_keeps_the_table_and_dice():
    t = Night("2H 1 2 2")
    t.pair()
    place = t.battle.place
    assert t.battle.hex == "I-A1"
    t.do(ChangeTarget(1, 1, "I-A3"))
    assert (t.game.locked, t.battle.table, t.battle.place) == ({"I-A3"}, 1, place)


def test_12_4_two_tables_cannot_pick_one_hex():
    t = Night("2 1 2", (2, 2))
    for attacker, defender in (11, 21), (12, 22):
        t.do(Challenge(1, [attacker], [defender], 2), AcceptChallenge(2, 1))
    first, second = t.game.attacks.values()
    with refused("3.4", "locked"):
        t.do(ChangeTarget(1, second.number, first.hex))


def test_12_4_the_two_may_agree_that_the_other_attacks():
    t = Night("1 2 2")
    t.pair()
    with refused("12.4", "unless they offer"):
        t.do(ChangeTarget(2, 1, "I-A1"))
    t.do(OfferAttack(1, 1), ChangeTarget(2, 1, "I-A1"))
    assert (t.battle.sides, t.battle.attackers, t.battle.defenders) == ((2, 1), [21], [11])


def test_12_4_with_no_line_it_is_a_raid_that_takes_the_hex_and_claims_nothing():
    t = Night("1 - 2:4 2 .")
    with refused("3.5", "confirmed"):
        t.record(11, 21, "I-A3")
    assert t.play(11, 21, "I-A4", SLAUGHTER).kind is AttackKind.RAID
    assert (t.owners(), t.pending) == ("121.", [])


@pytest.mark.parametrize(("score", "owners"), [(MINOR, "112"), (MINOR_DEFEAT, "122")])
def test_12_4_with_no_hex_to_raid_the_winner_claims_an_unoccupied_one(score, owners):
    t = Night("1 . 2:4", II=".", counter_attack=True)
    assert t.play(11, 21, score=score).kind is AttackKind.SKIRMISH
    winner = 1 if score == MINOR else 2
    assert (t.pending, t.legal()) == ([("claim", winner)], {"I-A2"})
    t.do(Claim(winner, 1, ["I-A2"]))
    assert (t.owners(), t["I-A3"].held) == (owners, 4)


def test_12_5_a_winning_defender_takes_a_hex_that_they_could_attack():
    t = Night("1 1 2 .", counter_attack=True)
    t.play(11, 21, "I-A3", MINOR_DEFEAT)
    assert (t.pending, t.legal()) == ([("counter-attack", 2)], {"I-A2"})
    for hex in "I-A1", "I-A4":
        with refused("12.5", "cannot take"):
            t.do(CounterAttack(2, 1, hex))
    t.do(CounterAttack(2, 1, "I-A2"))
    assert (t.owners(), t["I-A3"].held, t.pending) == ("122.", 1, [])


def test_12_5_with_nothing_to_attack_the_defender_claims_an_unoccupied_hex():
    t = Night("1:4 2 .", counter_attack=True)
    t.play(11, 21, "I-A2", MINOR_DEFEAT)
    assert t.legal() == {"I-A3"}


@pytest.mark.parametrize(("on", "score"), [(True, (1, 1)), (False, MINOR_DEFEAT)])
def test_12_5_no_counter_attack_after_a_draw_or_with_the_setting_off(on, score):
    t = Night("1 2 .", counter_attack=on)
    t.play(11, 21, "I-A2", score)
    assert t.pending == []


@pytest.mark.parametrize("first", [0, 1])
def test_12_5_a_little_waaagh_and_a_counter_attack_do_not_wait_for_each_other(first):
    t = Night(". . 1 1 2", counter_attack=True, factions={1: faction(little_waaagh=1)})
    t.play(11, 21, "I-A5", MINOR_DEFEAT)
    owed = [("claim", 1), ("counter-attack", 2)]
    commands = Claim(1, 1, ["I-A2"]), CounterAttack(2, 1, "I-A4")
    assert t.pending == owed
    t.do(commands[first])
    assert t.pending == [owed[1 - first]]
    t.do(commands[1 - first])
    assert (t.owners(), t.pending) == (".1122", [])


def test_12_5_an_amendment_gives_back_or_awards_the_counter_attack():
    t = Night("1 1:2 2 2", counter_attack=True)
    t.play(11, 21, "I-A3", MINOR_DEFEAT)
    t.do(CounterAttack(2, 1, "I-A2"))
    for score, owners, held in (MINOR, "1112", 2), (MINOR_DEFEAT, "1222", 0), (None, "1122", 2):
        amend(t, score)
        assert (t.owners(), t["I-A2"].held) == (owners, held)


def test_12_4_an_amended_skirmish_moves_the_claim():
    t = Night(". 1 - 2:4 .")
    t.play(11, 21, score=MINOR)
    t.do(Claim(1, 1, ["I-A1"]))
    amend(t, MINOR_DEFEAT)
    assert (t.owners(), t["I-A4"].held) == (".122", 4)


def test_12_6_a_third_game_in_a_turn_changes_nothing():
    t = Night("1 2 2 2 2", (1, 3), factions={1: faction(TakeSouls(amount=500))})
    kills = Kills((Slain(Species.HUMAN, Role.BASIC, 10),))
    kinds = [t.play(11, p, score=MINOR, attacker_kills=kills).kind for p in (21, 22, 23)]
    assert kinds == [AttackKind.TURN, AttackKind.TURN, AttackKind.FRIENDLY]
    amend_to = Result(score=(0, 9))
    assert propose(t.game, 3, amend_to, Past()) == propose(t.game, 3, None, Past()) == []
    assert (t.owners(), t[1].souls) == ("11122", 20)
    t.close()
    assert t.play(11, 21).kind is AttackKind.TURN


def test_12_6_a_game_between_team_mates_stands_at_once():
    t = Night("1 . 2", (2, 1), counter_attack=True)
    assert t.record(11, 12, score=SLAUGHTER).stage is Stage.RESOLVED
    assert (t.owners(), t.pending, t[1].bans) == ("1.2", [], [])


def test_12_6_nothing_is_spent_on_a_friendly():
    t = Night("1 2", map_games=1)
    t.game.artifacts, t[1].artifacts = {1: Artifact(1, "Key", Bonus(percent=5))}, [1]
    t.play(11, 21)
    t.do(Challenge(1, [11], [21], 2), AcceptChallenge(2, 1))
    with refused("12.6", "cannot spend anything"):
        t.do(SpendArtifact(1, 2, 1))


def test_12_7_closing_waits_for_nobody():
    t = Night("1 2 .\n- - -\n1 2 2\n- - -\n1 2 2\n- - -\n1 2 2", (4, 4))
    reported = t.record(11, 21, "I-A2", SLAUGHTER)
    disputed = t.record(12, 22, "I-C2", MINOR)
    t.do(Dispute(2, disputed.number))
    t.pair(13, 14, 23, 24)
    unplayed, carried = t.game.attacks[3], t.game.attacks[4]
    t.do(Postpone(4))
    t.close()
    assert (t.game.turn, t.owners()[:3]) == (2, "111")
    stages = [battle.stage for battle in (reported, disputed, unplayed, carried)]
    assert stages == [Stage.RESOLVED, Stage.DISPUTED, Stage.VOID, Stage.DECLARED]
    assert t.game.locked == {"I-C2", carried.hex}
    t.close()
    assert (disputed.stage, carried.stage) == (Stage.DISPUTED, Stage.VOID)
    t.do(Settle(disputed.number, Result(score=MINOR)))
    assert t["I-C2"].owner == 1


def test_12_7_a_wiped_out_army_rolls_when_the_turn_closes():
    t = Night("1 2")
    t.play(11, 21, "I-A2", MINOR)
    assert not t.told("wipeout-rolled")
    t.close()
    assert len(t.told("wipeout-rolled")) == 1


def test_12_7_nothing_is_carried_past_the_last_turn():
    t = Night("1 2", last_turn=1)
    t.pair()
    with refused("12.7", "never past the last turn"):
        t.do(Postpone(1))
    t.close()
    with refused("12.1", "last turn has closed"):
        t.record(11, 21)


def test_12_1_a_game_played_while_sheets_are_collected_counts_for_the_next_turn():
    t = Night("1 2 2", appraisal_every=1)
    t.close()
    assert t.game.phase == Phase.SHEETS
    assert t.play(11, 21, "I-A2", MINOR).due_turn == 2
    assert t.owners() == "112"


def absent_army():
    t = Night("1 1 2 2 . 3", (2, 1, 1), counter_attack=True, confirmed_at=9)
    for _ in range(2):
        with refused("12.8", "2 nights in a row"):
            t.record(11, 31, "I-A3", defending=2)
        t.play(11, 31)
        t.close()
    return t


def test_12_8_after_two_nights_away_a_stand_in_defends():
    t = absent_army()
    with refused("12.8", "attacker's team"):
        t.record(11, 12, "I-A3", defending=2)
    assert t.play(11, 31, "I-A3", MINOR, defending=2).stand_in
    assert t.owners() == "1112.3"


def test_12_8_a_stand_in_wins_only_the_defence_and_the_army_stays_absent():
    t = absent_army()
    t.play(11, 31, "I-A3", (0, 9), defending=2)
    assert (t.owners(), t["I-A3"].held, t.pending) == ("1122.3", 1, [])
    t.close()
    assert t[2].idle_turns == 3


def test_12_8_an_army_that_has_come_back_cannot_be_stood_in_for():
    t = absent_army()
    t.play(21, 31)
    with refused("12.8"):
        t.record(11, 31, "I-A3", defending=2)


def test_14_3_a_team_names_up_to_three_of_its_own():
    t = Night("1 2", (4, 1))
    t.pair(11, 21)
    t.do(NamePlayers(1, 1, [12, 13, 14]))
    assert t.battle.attackers == [12, 13, 14]
    for people in [11, 12, 13, 14], [21], []:
        with refused("14.3"):
            t.do(NamePlayers(1, 1, people))


def test_12_a_change_of_pace_waits_for_the_end_of_the_turn():
    t = Table("1 2")
    t.game.settings = replace(t.game.settings, by_nights=True)
    t.attack("I-A2", (1, 1))
    assert t.pending == [("attack", 2)]
    t.attack("I-A1", (1, 1))
    assert (t.game.turn, t.pending, t.game.by_nights_now) == (2, [], True)
    assert t.told("pace-changed") == [{"kind": "pace-changed", "pace": "nights"}]
