"""A result against an army that nobody plays does not wait for an answer that will never come."""

import pytest

from campaign import journal
from campaign.engine.battle.reports import Report
from campaign.engine.state.result import Result
from campaign.journal import history
from campaign.lobby import enrolment
from tests.cast import client_of


@pytest.fixture
def battle(war):
    """One that the GM's army is not in."""
    game = war.play_until(lambda game: any(1 not in a.sides for a in game.attacks.values()))
    return next(attack for attack in game.attacks.values() if 1 not in attack.sides)


def abandon(war, number):
    enrolment.hand_over(war.campaign, war.gm, war.campaign.armies.get(number=number), None)
    war.campaign.armies.filter(number=number).update(autopilot=True)


def report(war, battle, by):
    journal.perform(war.campaign, by, Report(battle.attacker, battle.number, Result()))
    return war.campaign.waiting.filter(kind="confirm", attack=battle.number).exists()


def test_the_autopilot_accepts_a_result_that_a_gm_reports(war, battle):
    abandon(war, battle.defender)
    assert not report(war, battle, war.gm)
    steps = war.campaign.attacks.get(number=battle.number).reports.all()
    assert [(step.kind, step.entry.by) for step in steps] == [
        ("reported", "gm"),
        ("confirmed", "autopilot"),
    ]
    assert history.mismatches(war.campaign) == []


def test_a_player_who_uses_the_autopilot_still_answers_for_themselves(war, battle):
    war.campaign.armies.filter(number=battle.defender).update(autopilot=True)
    assert report(war, battle, war.gm)


def test_a_players_report_waits_for_the_gm_whose_map_says_so(war, battle):
    abandon(war, battle.defender)
    assert report(war, battle, war.holder(battle.attacker))
    war.campaign.waiting.exclude(attack=battle.number).delete()
    page = client_of(war.gm).get(war.campaign.get_absolute_url()).text
    assert "so you act for that army as the GM" in page
    assert f"Open battle {battle.number}" in page
