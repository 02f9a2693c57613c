import pytest

from campaign.engine.battle.reports import Confirm
from campaign.engine.corrections import CorrectHex
from campaign.engine.nights.challenges import Challenge
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.state.attack import AttackKind, Stage
from campaign.engine.state.game import Phase
from campaign.engine.state.result import Grade
from tests.games.night import GameForm, front, pair
from tests.play.pages import owners
from tests.reports.table import GUARD, ORKS, TAU, text_of

GM, ANN, BOB, GUS, AMY, BEN = range(1, 7)


@pytest.fixture
def night(db):
    return front()


def bob_against_ann(club, **more):
    return GameForm(club, club.bob).choose(opponent=ANN, attack="ours", **more)


@pytest.mark.parametrize("teams", [False, True])
def test_a_game_that_nobody_arranged_is_one_form_and_one_acceptance(db, teams):
    club = front(teams=teams)
    assert bob_against_ann(club, hex="I-E5").send(9, 5).status_code == 302
    assert owners(club, "I-E5") == [ORKS]
    club.do(Confirm(ORKS, 1))
    assert owners(club, "I-E5") == [TAU]


def test_a_defender_gives_their_own_score_first(night):
    GameForm(night, night.ann).choose(opponent=BOB, attack="theirs").send(7, 5)
    battle = night.game.attacks[1]
    assert (battle.attacker, battle.reporter, battle.result.score) == (TAU, ORKS, (5, 7))


def test_a_defenders_grade_is_from_their_own_side_too(night):
    GameForm(night, night.ann).choose(opponent=BOB, attack="theirs").send(grade="major")
    assert night.game.attacks[1].result.grade is Grade.MAJOR_DEFEAT


def test_a_paired_player_types_only_the_score_and_starts_no_second_battle(night):
    battle, attacker, _ = pair(night, "ann", "bob")
    GameForm(night, attacker).send(7, 5)
    [reported] = night.game.attacks.values()
    assert (reported.number, reported.hex, reported.stage) == (1, battle.hex, Stage.REPORTED)
    assert night.campaign.attacks.get().reports.get().kind == "reported"


def test_a_table_is_reported_as_it_was_played(night):
    battle, attacker, defender = pair(night, "ann", "bob")
    mate, hex = {"ann": (AMY, "I-E4"), "bob": (BEN, "I-E5")}[defender.name]
    GameForm(night, defender).choose(ours=mate, attack="ours", hex=hex).send(7, 5)
    [reported] = night.game.attacks.values()
    assert (reported.attacker, reported.hex, reported.table) == (battle.defender, hex, 1)
    assert (reported.attackers, reported.defenders) == ([defender.number, mate], [attacker.number])


def test_two_a_side(night):
    bob_against_ann(night, ours=BEN, theirs=AMY).send(7, 5)
    battle = night.game.attacks[1]
    assert (battle.attackers, battle.defenders) == ([BOB, BEN], [ANN, AMY])


def test_another_opponent_clears_the_answers_about_the_last(night):
    form = bob_against_ann(night, theirs=AMY, hex="I-E5").choose(opponent=GUS)
    assert "theirs" not in form.fields
    assert form.fields["hex"] != ["I-E5"]


def test_a_stand_in_is_offered_only_for_an_absent_army(db):
    club = front(absent_after=1)
    assert "absent" not in GameForm(club, club.bob).choose(opponent=GUS, attack="ours").fields
    club.do(CloseTurn())
    club.play_until(lambda game: game.phase == Phase.TURN)
    form = GameForm(club, club.person("gus")).choose(opponent=BOB, attack="theirs", absent=ORKS)
    assert form.send(7, 5).status_code == 302
    battle = club.game.attacks[1]
    assert (battle.defender, battle.defenders, battle.stand_in) == (ORKS, [GUS], True)


def test_a_friendly_is_told_beforehand(db):
    club = front(map_games=1)
    assert "It is between team-mates" in text_of(
        GameForm(club, club.bob).choose(opponent=BEN).response
    )
    form = bob_against_ann(club)
    assert "only a friendly" not in text_of(form.response)
    form.send(7, 5)
    words = text_of(GameForm(club, club.bob).choose(opponent=AMY).response)
    assert "only a friendly" in words
    assert "bob already has 1 game for the map" in words


def test_a_game_that_became_a_friendly_meanwhile_is_shown_again_first(db):
    club = front(map_games=1)
    form = GameForm(club, club.person("amy")).choose(opponent=BOB)
    bob_against_ann(club).send(7, 5)
    assert "only a friendly" in text_of(form.send(3, 4))
    assert (len(club.game.attacks), form.fields["defender"]) == (1, ["4"])
    form.send(3, 4)
    assert club.game.attacks[2].kind is AttackKind.FRIENDLY


def test_a_hex_that_has_gone_is_not_swapped_for_another_unseen(night):
    form = bob_against_ann(night, hex="I-E5")
    night.do(CorrectHex("I-E5", GUARD, artifact=False))
    assert "Nothing was sent" in text_of(form.send(7, 5))
    assert not night.game.attacks


def test_both_players_sending_one_game_record_it_once(night):
    _, attacker, defender = pair(night, "ann", "bob")
    first, second = GameForm(night, attacker), GameForm(night, defender)
    first.send(7, 5)
    for _ in range(2):
        assert second.send(5, 7).status_code == 422
        second.choose(opponent=attacker.number)
    assert "already recorded" in text_of(second.send(5, 7))
    assert len(night.game.attacks) == 1
    second.send(5, 7, another=1)
    assert len(night.game.attacks) == 2


def test_half_a_score_is_refused_and_kept(night):
    form = bob_against_ann(night)
    assert form.send(7).status_code == 422
    assert (form.fields["attacker"], night.game.attacks) == (["7"], {})


def test_only_a_gm_records_a_game_for_others(night):
    GameForm(night, night.gm).choose(player=BOB, opponent=ANN, attack="ours").send(7, 5)
    GameForm(night, night.person("amy")).choose(player=GUS, opponent=BEN).send(7, 5)
    assert [set(each.players) for each in night.game.attacks.values()] == [{BOB, ANN}, {AMY, BEN}]


def test_playing_the_game_closes_the_challenge_for_it(night):
    night.do(Challenge(ORKS, [ANN], [BOB], TAU))
    night.do(Challenge(ORKS, [AMY], [BOB], TAU))
    bob_against_ann(night).send(7, 5)
    assert [each.attackers for each in night.game.challenges] == [(AMY,)]


@pytest.mark.parametrize("route", ["played", "challenges"])
def test_by_turns_the_pages_say_why_they_are_closed(war, route):
    assert "not being played by club nights" in text_of(GameForm(war, war.ann, route).response)


def test_a_game_that_was_typed_in_an_earlier_turn_is_not_recorded_unseen(db):
    club = front()
    form = GameForm(club, club.bob).choose(opponent=club.ann.number)
    club.do(CloseTurn())
    assert "not as this form showed it" in form.send(10, 5).text
    assert not club.campaign.attacks.exists()
