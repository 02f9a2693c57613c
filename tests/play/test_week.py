"""The map's panel by club nights."""

import re

import pytest

from campaign.engine.battle.reports import Confirm, Report, Void
from campaign.engine.nights.challenges import AcceptChallenge, Challenge
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.nights.games import RecordGame
from campaign.engine.sheets.step import CloseSheets
from campaign.engine.state.result import Result
from campaign.journal.waits import wait_of
from campaign.models import Deadlines
from campaign.nights import running
from tests.cast import client_of
from tests.games.night import front, pair
from tests.nights.club import come, season_club
from tests.play.pages import MapPage, owners
from tests.reports.table import ORKS, TAU, text_of
from tests.web.forms import Forms


@pytest.fixture
def night(db):
    return front(counter_attack=True)


def press(club, who, do):
    """Press that button on the person's map page."""
    page = MapPage(club, who)
    [form] = [
        form
        for form in Forms(page.url, page.source).found
        if any(button.fields == {"do": do} for button in form.buttons)
    ]
    page.response = page.client.post(form.action, form.fields | {"do": do}, follow=True)
    return page


def test_with_nothing_owed_nobody_is_waited_for(night):
    for who in night.ann, night.gm:
        words = MapPage(night, who).words
        assert "Are you coming?" in words
        assert "We just played" in words
        assert "Whose move" not in words
        assert "Waiting on" not in words


def test_my_table_is_told_and_marked_and_my_team_mates_is_not(night):
    battle, attacker, defender = pair(night, "ann", "bob")
    page = MapPage(night, defender)
    assert f"Table 1 You play {attacker.name} You defend {battle.hex}" in page.words
    assert page.marks["staked"] == [battle.hex]
    assert "Change the target" not in page.words
    assert not re.search('id="done-to-me"[^>]*>\\s*Table', page.source)
    assert MapPage(night, night.person("amy")).marks["staked"] == []


def test_the_attacker_changes_the_target_on_the_map(night):
    battle, attacker, defender = pair(night, "ann", "bob")
    row = night.campaign.waiting.get(army_number=battle.attacker)
    assert not MapPage(night, defender, waiting=row.number).marks["lit"]
    page = MapPage(night, attacker, waiting=row.number)
    other = next(hex for hex in page.marks["lit"] if hex != battle.hex)
    page.tap(other).send()
    assert night.game.attacks[1].hex == other
    row = night.campaign.waiting.get(army_number=battle.attacker)
    assert MapPage(night, attacker, waiting=row.number, suggest="").marks["picked"] == [battle.hex]


def test_the_attack_is_offered_and_taken(night):
    battle, attacker, defender = pair(night, "ann", "bob")
    assert "You have offered" in press(night, attacker, f"offer {battle.attacker}").words
    assert "You attack" in press(night, defender, f"attack {battle.defender}").words
    assert night.game.attacks[1].attacker == battle.defender


def test_accepting_a_won_defence_leads_straight_to_the_counter_attack(night):
    night.do(RecordGame(TAU, TAU, ORKS, [3], [2], "I-E5", Result(score=(5, 7))))
    assert "You won 7–5" in MapPage(night, night.ann).words
    page = press(night, night.ann, f"confirm {ORKS}")
    assert "Counter-attack: pick a hex" in page.words
    page.tap("I-E4").send()
    assert owners(night, "I-E4") == [ORKS]


def test_a_claim_does_not_wait_for_anothers(night):
    night.do(RecordGame(TAU, TAU, ORKS, [3], [2], "I-E5", Result(score=(10, 5))))
    night.do(RecordGame(TAU, TAU, ORKS, [6], [5], "I-D4", Result(score=(10, 5))))
    for number in 1, 2:
        night.do(Confirm(ORKS, number))
    page = MapPage(night, night.person("ben")).ask(suggest="").send()
    assert "You have played amy" in page.words
    assert not page.marks["lit"]
    assert [row.attack for row in night.campaign.waiting.filter(kind="claim")] == [1]


def test_the_second_of_two_who_pick_one_hex_is_told_and_picks_again(night):
    night.do(RecordGame(TAU, TAU, ORKS, [3], [2], "I-E5", Result(score=(10, 5))))
    night.do(RecordGame(TAU, TAU, ORKS, [6], [5], "I-D4", Result(score=(10, 5))))
    for number in 1, 2:
        night.do(Confirm(ORKS, number))
    bob, ben = (MapPage(night, night.person(name)).tap("I-E2") for name in ("bob", "ben"))
    bob.send()
    assert ben.send().response.status_code == 422
    assert ben.marks["lit"]
    assert "I-E2" not in ben.marks["lit"] + ben.marks["picked"]


def test_someone_left_without_a_table_is_told_what_they_can_do(night):
    come(night, "ann", "bob")
    running.pair_now(night.campaign, night.gm, 1)
    assert "You have no game yet" not in MapPage(night, night.ann).words
    night.do(Void(1))
    assert "You have no game yet" in MapPage(night, night.ann).words


def test_the_home_page_does_not_say_that_others_are_waited_for(night):
    pair(night, "ann", "bob")
    assert "Nothing waits on you" in text_of(client_of(night.person("gus")).get("/"))


def test_the_home_page_offers_no_game_to_an_army_that_is_not_on_the_map(night):
    pair(night, "ann", "bob")
    gus = night.person("gus")
    night.campaign.armies.filter(members=gus).update(status="joining")
    text = text_of(client_of(gus).get("/"))
    assert "Your army is not on the map yet" in text and "send a challenge" not in text


def test_a_bye_picks_its_hex(db):
    club = front(teams=False)
    pair(club, "gm", "ann", "bob")
    [bye] = club.game.byes
    page = MapPage(club, club.holder(bye.army))
    assert "You have a bye" in page.words
    hex = page.marks["lit"][0]
    assert f"Your army claims {hex} when the turn closes" in page.tap(hex).send().words


def test_a_bye_does_not_deny_the_opponent_of_a_challenge(db):
    club = front(teams=False)
    battle, _, _ = pair(club, "gm", "ann", "bob")
    [bye] = club.game.byes
    page = MapPage(club, club.holder(bye.army))
    page.tap(page.marks["lit"][0]).send()
    club.do(Challenge(bye.army, [bye.person], battle.defenders, battle.defender))
    club.do(AcceptChallenge(battle.defender, club.game.challenges[0].number))
    words = MapPage(club, club.holder(bye.army)).words
    assert "You play" in words and "You were not paired" in words and "no opponent" not in words


def test_a_table_gives_the_time_on_the_clubs_clocks(db, time):
    club = season_club(time)
    come(club, "ann", "bob")
    running.pair_now(club.campaign, club.gm, 1)
    club.ann.user.time_zone = "Europe/Berlin"
    club.ann.user.save()
    assert "Tue 18 Mar, 19:00" in MapPage(club, club.ann).words


def test_the_gm_picks_the_target_and_accepts_for_a_player_with_no_account(night):
    battle, attacker, _ = pair(night, "ann", "bob")
    night.campaign.members.filter(pk=attacker.pk).update(user=None)
    assert "Change the target for them" in MapPage(night, night.gm).words
    night.do(Report(battle.defender, 1, Result(score=(9, 5))))
    assert f"{attacker.name} won 9–5" in MapPage(night, night.gm).words
    press(night, night.gm, f"confirm {battle.attacker}")
    assert owners(night, battle.hex) == [battle.attacker]


def test_a_game_not_reported_by_the_close_is_void_as_its_notice_said(night):
    _, attacker, _ = pair(night, "ann", "bob")
    wait = wait_of(night.campaign, night.waiting("report").number)
    assert wait.consequence(Deadlines.of(night.campaign)) == "the battle is void"
    night.do(CloseTurn())
    assert "No result was reported in time." in MapPage(night, attacker).words


def test_the_map_leads_to_what_came_of_a_sheet_only_in_the_turn_after_it(db):
    club, link = front(appraisal_every=2, order_sheets=True), "See what came of your order sheet"
    club.do(CloseTurn())
    assert link not in MapPage(club, club.ann).words
    club.do(CloseTurn())
    assert link not in MapPage(club, club.ann).words
    club.do(CloseSheets())
    assert link in MapPage(club, club.ann).words
