"""Whoever gives a command, the journal checks it and writes all that goes with it, or nothing."""

import pytest
from django.core.exceptions import PermissionDenied

from battles.models import Report
from campaign import journal
from campaign.engine import Refused
from campaign.engine.battle import reports
from campaign.engine.battle.boosts import SetCap
from campaign.engine.state.result import Result
from campaign.journal import waiting
from campaign.models import By
from tests.cast import make_club


@pytest.fixture
def battle(war):
    return next(iter(war.play_until("report").attacks.values()))


def test_each_step_of_a_result_gets_its_report_and_only_a_dispute_is_in_the_chronicle(war, battle):
    war.do(reports.Report(battle.attacker, battle.number, Result()), reason="A close one")
    war.do(reports.Dispute(battle.defender, battle.number), reason="We won")
    journal.perform(war.campaign, By.DEADLINE, reports.Void(battle.number), reason="Too late")
    assert list(Report.objects.values_list("kind", "comment", "entry__note", "entry__by")) == [
        ("reported", "A close one", "", "player"),
        ("disputed", "We won", "We won", "player"),
        ("voided", "Too late", "Too late", "deadline"),
    ]


def test_a_failure_after_the_report_is_written_leaves_nothing(war, battle, monkeypatch):
    entries = war.campaign.entries.count()
    monkeypatch.setattr(waiting, "mirror", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        war.do(reports.Report(battle.attacker, battle.number, Result()))
    assert not Report.objects.exists() and war.campaign.entries.count() == entries
    assert war.game.attacks[battle.number].result is None


def test_a_refusal_has_a_code_a_rule_and_a_sentence(war, battle):
    with pytest.raises(Refused, match="No result has been reported") as caught:
        war.do(reports.Confirm(battle.defender, battle.number))
    assert (caught.value.code, caught.value.rule) == ("not-reported", "5")


def test_the_gm_of_another_campaign_may_do_nothing(war):
    with pytest.raises(PermissionDenied):
        journal.perform(war.campaign, make_club(prefix="other ").gm, SetCap(1, 500))
