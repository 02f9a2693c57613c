from dataclasses import dataclass

import pytest

from campaign import journal
from campaign.engine.battle.reports import Dispute, Report
from campaign.engine.commands import GmCommand
from campaign.engine.state.attack import Stage
from campaign.engine.state.result import Grade, Result
from tests.notices.moves import HOUR, declare, report, set_deadlines


@dataclass
class StoredAsReported(GmCommand):
    """A disputed battle as it was once stored after a second report."""

    attack: int

    def apply(self, game, dice):
        game.attacks[self.attack].stage = Stage.REPORTED


@pytest.mark.parametrize("then", ["same report", "changed report", "stored as reported"])
def test_no_deadline_confirms_a_disputed_battle(war, time, then):
    set_deadlines(war, confirm=HOUR)
    battle = declare(war)
    report(war, battle)
    dispute = Dispute(battle.defender, battle.number)
    journal.perform(war.campaign, war.holder(battle.defender), dispute, reason="It was a draw")
    if then == "stored as reported":
        war.do(StoredAsReported(battle.number))
    else:
        grade = Grade.MINOR if then == "same report" else Grade.MAJOR
        war.do(Report(battle.attacker, battle.number, Result(grade)))
    for _ in range(3):
        time.passes(days=1)
    battle.refresh_from_db()
    assert battle.stage == Stage.DISPUTED
    assert war.waiting("settle").attack == battle.number
