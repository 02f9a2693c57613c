"""What players are mailed in a week, and what the channel hears."""

import re

import pytest

from campaign import journal
from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.reports import Confirm, Report
from campaign.engine.nights.challenges import AcceptChallenge, Challenge, DeclineChallenge
from campaign.engine.nights.games import RecordGame
from campaign.engine.nights.retargeting import ChangeTarget
from campaign.engine.nights.targets import targets
from campaign.engine.state.result import Grade, Result
from tests.nights.club import come, london, subjects
from tests.notices.conftest import chat  # noqa: F401
from tests.notices.moves import said


@pytest.fixture
def war(season):
    """For the chat channel's fixture."""
    return season


@pytest.fixture
def sent(time, mail):
    """Lets the clock send what is due, and gives each new mail's subject and text by its reader."""

    def send():
        mail.clear()
        time.passes()
        found = {m.to[0].partition("@")[0]: (m.subject.partition("] ")[2], m.body) for m in mail}
        assert len(found) == len(mail), "Somebody got two mails."
        return found

    return send


def sides(club, *names):
    """Each player's army and number."""
    return [(club.person(name).army.number, club.person(name).number) for name in names]


def test_your_table_names_the_opponent_the_hex_and_the_size(season, time, mail):
    come(season, "ann", "bob")
    time.runs_until(london(3, 17, 18))
    mail.clear()
    time.runs_until(london(3, 17, 19))
    battle = season.campaign.attacks.get()
    assert subjects(mail, "bob") == ["You play ann at table 1"]
    assert {m.to[0] for m in mail} == {"ann@club.test", "bob@club.test"}
    text = mail[0].body
    assert "Table 1 at the club night on Tuesday 18 March at 19:00" in text
    assert battle.hex in text and battle.get_absolute_url() in text
    sizes = briefing(season.game, season.game.attacks[1])
    assert f"{sizes.attacker.points:,} points" in text and f"{sizes.defender.points:,}" in text


def test_a_bye_is_told_and_warned_of_the_close(season, time, mail):
    come(season, "ann")
    time.runs_until(london(3, 17, 18))
    mail.clear()
    time.runs_until(london(3, 19, 9))
    assert subjects(mail, "ann") == [
        "You have a bye, so pick a hex to claim",
        "Before the turn closes, pick the hex for your bye",
    ]
    assert subjects(mail, "amy") == []


def test_a_challenge_and_its_acceptance_reach_the_other_player(paired, sent):
    sent()
    (ours, amy), (theirs, ben) = sides(paired, "amy", "ben")
    journal.perform(paired.campaign, paired.person("amy"), Challenge(ours, [amy], [ben], theirs))
    ((reader, (subject, text)),) = sent().items()
    assert (reader, subject) == ("ben", "A challenge from amy")
    assert "the challenge is dropped" in text
    journal.perform(paired.campaign, paired.person("ben"), AcceptChallenge(theirs, 1))
    assert sent()["amy"][0] == "You play ben in battle 2"


def test_a_challenger_hears_of_a_refusal(paired, sent):
    (ours, amy), (theirs, ben) = sides(paired, "amy", "ben")
    journal.perform(paired.campaign, paired.person("amy"), Challenge(ours, [amy], [ben], theirs))
    sent()
    journal.perform(paired.campaign, paired.person("ben"), DeclineChallenge(theirs, 1))
    assert sent()["amy"][0] == "ben declined your challenge"


def test_the_defender_hears_of_a_new_target(paired, sent):
    sent()
    game, people = paired.game, paired.campaign.people
    battle = game.attacks[1]
    other = targets(game, battle.attacker, battle.defender).hexes[0].id
    attacker = people.get(battle.attackers[0])
    journal.perform(paired.campaign, attacker, ChangeTarget(battle.attacker, 1, other))
    ((reader, (_, text)),) = sent().items()
    assert reader == people.get(battle.defenders[0]).name
    assert other in text


def test_a_recorded_game_gives_its_score_to_the_opponent(paired, sent):
    sent()
    (ours, amy), (theirs, ben) = sides(paired, "amy", "ben")
    game = RecordGame(ours, ours, theirs, [amy], [ben], "", Result(score=(7, 7)))
    journal.perform(paired.campaign, paired.person("amy"), game)
    ((reader, (subject, text)),) = sent().items()
    assert (reader, subject) == ("ben", "Accept the result of your game with amy")
    assert "reported as a draw, 7–7" in text and "counts as accepted" in text


@pytest.mark.parametrize(
    ("grade", "subject"),
    [
        (Grade.MAJOR, r"Claim \d hex(es)? after your game with {}"),
        (Grade.MINOR_DEFEAT, "You beat off {}, so pick a hex to take"),
    ],
)
def test_the_winner_is_asked_for_a_hex(paired, sent, grade, subject):
    sent()
    battle, people = paired.campaign.attacks.get(), paired.campaign.people
    winner, loser = (people.get(side[0]) for side in (battle.attackers, battle.defenders))
    if grade.level < 0:
        winner, loser = loser, winner
    journal.perform(
        paired.campaign, winner, Report(winner.army.number, battle.number, Result(grade))
    )
    assert f"a {grade.label} for {winner.name}" in sent()[loser.name][1]
    journal.perform(paired.campaign, loser, Confirm(loser.army.number, battle.number))
    assert re.fullmatch(subject.format(loser.name), sent()[winner.name][0])


def test_the_channel_hears_each_table_once_and_the_warning(season, time, chat):  # noqa: F811
    come(season, "ann", "bob", "amy")
    time.runs_until(london(3, 18))
    (table,) = (line for line in said(chat).splitlines() if "able 1" in line)
    assert all(f"**{name}**" in table for name in ("ann", "bob", "amy"))
    chat.posts.clear()
    time.runs_until(london(3, 19, 9))
    assert said(chat).startswith(f"Closing on <t:{int(london(3, 19, 12).timestamp())}:f>. Table 1")
