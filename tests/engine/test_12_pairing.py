from collections import Counter
from itertools import combinations
from random import Random

from campaign.engine.battle import lifecycle
from campaign.engine.battle.pregame import RollInitiative
from campaign.engine.battle.reports import Postpone
from campaign.engine.dice import SecretDice
from campaign.engine.nights.byes import ClaimBye
from campaign.engine.nights.challenges import AcceptChallenge, Challenge
from campaign.engine.nights.pairing import NoShow, Pair, SwapPlayers
from campaign.engine.state.attack import AttackKind, Stage
from tests.engine.night import Night
from tests.engine.table import refused

OPEN = "1 . 2 . 3 . 4\n. . . . . . .\n5 . 6 . . . ."


def club(*teams, **settings):
    drawing = "".join("." if c.isdigit() and int(c) > len(teams) else c for c in OPEN)
    return Night(drawing, teams, confirmed_at=99, **settings)


def test_12_2_nobody_owes_an_attack():
    assert club(1, 1).pending == []


def test_12_3_a_table_is_a_battle_that_needs_nothing_but_playing():
    t = club(1, 1, 1)
    assert t.pair(11, 21) == [(11, 21)]
    assert (t.battle.table, t.battle.hex, t.battle.kind) == (1, "I-A3", AttackKind.TURN)
    assert t.pending == [("report", 1), ("report", 2)]


def test_12_3_team_mates_are_kept_apart_while_there_is_anyone_else():
    t = club(3, 2, 1)
    assert all(one // 10 != other // 10 for one, other in t.pair())
    assert len(t.tables) == 3


def test_12_3_team_mates_with_nobody_else_play_a_friendly():
    t = club(2, 1)
    assert t.pair(11, 12) == [(11, 12)]
    assert t.battle.kind is AttackKind.FRIENDLY
    assert t.pending == [("report", 1)]


def test_12_3_four_players_all_meet_in_three_nights():
    t, met = club(1, 1, 1, 1), []
    for _ in range(3):
        met += t.pair()
        t.draw_all()
        t.close()
    assert sorted(met) == list(combinations([11, 21, 31, 41], 2))


def test_12_3_short_of_tables_those_with_the_fewest_games_play():
    t = club(1, 1, 1, 1)
    t.play(11, 31)
    t.close()
    assert t.pair(tables=1) == [(21, 41)]
    assert sorted(t.byes) == [11, 31]


def test_12_3_pairs_with_a_legal_target_come_before_close_standings():
    t = Night("1 1 1 1 3 3 - 2 2 2 4", (1, 1, 1, 1))
    assert t.pair() == [(11, 31), (21, 41)]


def test_12_3_otherwise_neighbours_in_the_standings_meet():
    t = Night("1 1 1 1 . 2\n. . . . . .\n3 3 3 . 4 4", (1, 1, 1, 1))
    assert t.pair() == [(11, 31), (21, 41)]


def test_12_3_a_battle_carried_over_gets_the_first_table():
    t = club(1, 1, 1, 1)
    t.pair(11, 21)
    t.do(Postpone(1))
    t.close()
    assert t.pair(tables=1) == [(11, 21)]
    assert (t.game.last_attack, t.battle.table) == (1, 1)


def test_12_3_a_carried_battle_waits_while_one_side_is_missing():
    t = club(1, 1, 1)
    t.pair(11, 21)
    t.do(Postpone(1))
    t.close()
    assert t.pair(11, 31) == [(11, 31)]
    assert t.game.attacks[1].stage is Stage.DECLARED


def test_12_3_a_challenge_is_not_handed_to_its_players_team_mates():
    t = Night("1 1 2 2", (2, 2))
    t.do(Challenge(1, [11], [21], 2), AcceptChallenge(2, 1))
    assert t.pair(12, 22) == [(12, 22)]
    assert (t.game.attacks[1].players, t.game.attacks[1].table) == ([11, 21], 0)


def attack_from_an_appraisal(t, army, origin, target):
    lifecycle.declare(t.game, lifecycle.draft(t.game, army, t[target], origin=t[origin]))
    return t.battle


def test_13_4_any_of_the_team_plays_a_battle_from_an_appraisal():
    t = Night("1 1 2 2", (2, 2))
    battle = attack_from_an_appraisal(t, 1, "I-A1", "I-A4")
    battle.attackers = [11]
    t.pair(12, 22)
    assert (battle.players, battle.table) == ([12, 22], 1)


def test_12_3_a_battle_whose_other_side_stays_at_home_costs_no_bye():
    t = Night("2 1 1 .")
    attack_from_an_appraisal(t, 1, "I-A2", "I-A1")
    t.pair(11)
    assert ("bye", 1) in t.pending
    t.close()
    assert t.owners() == "2111"


def test_12_6_an_appraisals_battles_use_up_no_games_until_they_have_a_table():
    t = Night("2 2 1 1 1 3 3", (1, 1, 1))
    attack_from_an_appraisal(t, 1, "I-A3", "I-A1")
    attack_from_an_appraisal(t, 1, "I-A4", "I-A2")
    t.pair(11, 31)
    assert t.battle.kind is AttackKind.TURN


def test_12_3_an_odd_player_joins_a_team_mate_and_a_late_one_makes_it_two_a_side():
    t = club(2, 2)
    assert t.pair(11, 12, 21) == [(11, 12, 21)]
    assert t.byes == []
    assert t.pair() == [(11, 12, 21, 22)]


def test_12_3_a_bye_claims_one_hex_when_the_turn_closes():
    t = Night("1 2 . 3 . .", (1, 1, 1))
    t.pair(31)
    assert t.pending == [("bye", 3)]
    assert t.legal() == {"I-A3", "I-A5"}
    with refused("12.3", "is not next to any hex"):
        t.do(ClaimBye(3, "I-A6"))
    t.do(ClaimBye(3, "I-A5"))
    assert (t.owners(), t.pending) == ("12.3..", [])
    t.close()
    assert t.owners() == "12.33."


def test_12_7_the_autopilot_picks_for_a_bye_and_a_declined_one_takes_nothing():
    t = Night("1 2 3 .", (1, 1, 1))
    t.pair(31)
    t.do(ClaimBye(3, ""))
    t.close()
    assert t.owners() == "123."
    t.pair(31)
    t.close()
    assert t.owners() == "1233"


def test_12_3_a_bye_lapses_when_its_player_gets_a_game():
    t = Night("1 2 3 .", (1, 1, 1))
    t.pair(31)
    t.do(ClaimBye(3, "I-A4"))
    t.play(21, 31)
    t.close()
    assert (t.owners(), t.game.byes) == ("123.", [])


def test_12_3_nobody_has_a_second_bye_before_all_present_have_had_one():
    t, rng, byes = club(1, 1, 1, 1, 1, 1), Random(4), Counter()
    for _ in range(25):
        coming = rng.sample(list(t.game.people), rng.choice([3, 5]))
        t.pair(*coming)
        [odd] = t.byes
        assert byes[odd] == min(byes[person] for person in coming)
        byes[odd] += 1
        t.draw_all()
        t.close()


def test_12_3_a_late_arrival_plays_the_bye_and_other_tables_stay():
    t = club(1, 1, 1, 1)
    [first] = t.pair(11, 21, 31)
    [odd] = t.byes
    assert t.pair() == sorted([first, (odd, 41)])
    assert (t.byes, t.game.last_attack) == ([], 2)
    with refused("12.3", "nobody left"):
        t.do(Pair(list(t.game.people)))


def test_12_3_a_no_show_frees_only_their_opponent():
    t = club(1, 1, 1, 1, 1)
    (absent, left), other = t.pair()
    [odd] = t.byes
    t.do(NoShow(absent, list(t.game.people)))
    assert t.tables == sorted([other, tuple(sorted((left, odd)))])
    assert sorted(attack.table for attack in t.game.attacks.values()) == [1, 2]
    with refused("12.3", "no table"):
        t.do(NoShow(absent, []))


def test_12_3_a_no_show_on_a_side_of_two_leaves_the_battle_on():
    t = club(2, 1)
    t.pair()
    t.do(NoShow(11, [12, 21]))
    assert (t.tables, t.game.last_attack) == ([(12, 21)], 1)


def test_12_3_the_gm_swaps_pairs():
    t = club(1, 1, 1, 1)
    t.pair(11, 21)
    t.pair()
    t.do(SwapPlayers(21, 31))
    assert {a.table: sorted(a.players) for a in t.game.attacks.values()} == {
        1: [11, 31],
        2: [21, 41],
    }
    with refused("12.3", "same table"):
        t.do(SwapPlayers(11, 31))


def test_12_3_swapping_with_the_bye_hands_the_bye_over():
    t = club(1, 1, 1)
    t.pair(11, 21)
    t.pair()
    t.do(SwapPlayers(31, 11))
    assert (t.tables, t.byes) == ([(21, 31)], [11])


def test_12_3_someone_who_has_played_cannot_be_swapped():
    t = club(1, 1, 1, 1)
    t.pair(11, 21)
    t.draw_all()
    t.pair()
    with refused("12.3", "already played"):
        t.do(SwapPlayers(11, 31))


def roll_off(t):
    t.do(RollInitiative(t.battle.attacker, t.battle.number))
    return t.battle.rolls["initiative"]


def test_12_3_giving_up_a_table_and_coming_back_does_not_change_the_dice():
    t = club(1, 1)
    t.dice, rolls = SecretDice("a secret"), []
    for _ in range(5):
        t.pair()
        rolls.append(roll_off(t))
        t.do(NoShow(11, [21]))
    assert rolls == [rolls[0]] * 5


def test_12_3_every_game_that_stands_has_its_own_dice():
    t = club(2, 2, map_games=3)
    t.pair()
    tables = list(t.game.attacks.values())
    t.draw_all()
    again = [t.play(tables[0].attackers[0], tables[0].defenders[0]) for _ in range(2)]
    assert len({battle.place for battle in tables + again}) == 4
