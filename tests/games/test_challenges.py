import pytest

from campaign.lobby import teams
from campaign.notices import inbox
from tests.cast import client_of
from tests.desk.forms import at
from tests.games.night import GameForm, front
from tests.play.pages import MapPage
from tests.reports.table import text_of


@pytest.fixture
def challenged(db):
    club = front()
    GameForm(club, club.bob, "challenges").choose(opponent=club.ann.number, hex="I-E5").send()
    return club


def reply(club, who, verb, waiting=None):
    fields = {"do": verb, "waiting": waiting or club.waiting("challenge").number}
    return client_of(who).post(at(club, "answer-challenge"), fields, follow=True)


def test_a_challenge_is_on_both_maps_and_becomes_a_battle(challenged):
    club = challenged
    assert "You have challenged ann" in MapPage(club, club.bob).words
    assert "You are challenged by bob" in MapPage(club, club.ann).words
    assert "You are challenged" not in MapPage(club, club.person("amy")).words
    assert MapPage(club, club.ann).marks["staked"] == ["I-E5"]
    assert "You defend I-E5" in text_of(reply(club, club.ann, "accept"))


@pytest.mark.parametrize(
    ("name", "verb", "event"),
    [("ann", "decline", "challenge-declined"), ("bob", "withdraw", "challenge-withdrawn")],
)
def test_either_side_may_call_it_off_and_a_late_yes_does_nothing(challenged, name, verb, event):
    club, waiting = challenged, challenged.waiting("challenge").number
    reply(club, club.person(name), verb)
    assert "already moved on" in text_of(reply(club, club.ann, "accept", waiting))
    assert club.campaign.entries.last().events[0]["kind"] == event
    assert not club.game.attacks


@pytest.mark.parametrize("name", ["bob", "amy", "gus"])
def test_nobody_else_accepts(challenged, name):
    assert reply(challenged, challenged.person(name), "accept").status_code == 403


def test_the_gm_answers_for_a_player_with_no_account(db):
    club = front(team_size=3)
    joe = club.add_player("Joe", 2, account=False)
    GameForm(club, club.bob, "challenges").choose(opponent=joe.number).send()
    assert "Accept for them" in MapPage(club, club.gm).words
    reply(club, club.gm, "accept")
    assert club.game.attacks[1].defenders == [joe.number]


def test_the_bell_of_a_challenged_player_who_is_moved_agrees_with_the_stream(challenged):
    club = challenged
    club.campaign.change_settings(team_size=3)
    teams.move(club.campaign, club.gm, club.ann, club.gm.army)
    ann, amy = club.ann.user_id, club.person("amy").user_id
    assert inbox.count(ann) == inbox.counts([ann, amy])[ann] == 1
    assert "Answer a challenge" in text_of(client_of(club.ann).get("/notices/"))
    reply(club, club.ann, "decline")
    assert not club.game.challenges
