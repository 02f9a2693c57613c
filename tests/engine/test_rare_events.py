"""The commands and events that a campaign playing itself never or rarely reaches."""

import pytest

from campaign.engine.abilities.greater_good import GiveUpHex
from campaign.engine.away import SetAway
from campaign.engine.battle.amendments import AmendResult, Past
from campaign.engine.battle.boosts import SetCap, UseLoan
from campaign.engine.battle.loans import AcceptLoan, DeclineLoan, OfferLoan, WithdrawLoan
from campaign.engine.battle.missions import RollForMission, SetMission
from campaign.engine.battle.pregame import ChooseFirst, RollInitiative, RollObjectivePlay, RollSeize
from campaign.engine.battle.reports import Dispute, Forfeit, Postpone, Report, Settle, Void
from campaign.engine.conditions.marked import TargetsFall
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.corrections import (
    CorrectArtifact,
    CorrectHex,
    CorrectMarked,
    CorrectObjective,
    CorrectTally,
    ObjectiveState,
)
from campaign.engine.state.board import Artifact, Bonus
from campaign.engine.state.factions import Aim, Role
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import CallLastTurn, Stop
from campaign.engine.steps.start import Withdraw
from campaign.engine.steps.turns import Pass
from campaign.engine.steps.wipeouts import Reconsolidate
from tests.engine.table import Table, faction

OFFER = OfferLoan(3, 1, "I", Role.ELITES)
SOULS = "souls"
CASES = [
    ([SetAway(3, True), SetAway(3, False)], "away back"),
    ([SetCap(1, 500), Pass(2)], "cap-set passed"),
    ([OFFER, AcceptLoan(1, 1), UseLoan(1, 1, 1)], "loan-offered loan-accepted boosted"),
    ([OFFER, DeclineLoan(1, 1)], "loan-offered loan-declined"),
    ([OFFER, WithdrawLoan(3, 1)], "loan-offered loan-withdrawn"),
    ([GiveUpHex(1, 1, "I-A3"), RollObjectivePlay(2, 1)], "boosted objective-play-rolled"),
    (
        [RollInitiative(1, 1), ChooseFirst(1, 1, True), RollSeize(2, 1)],
        "initiative-rolled first-chosen seize-rolled",
    ),
    (
        [SetMission(1, 1, "dawn-assault"), RollForMission(1, 1, "quarter")],
        "mission-set mission-rolled",
    ),
    (
        [Report(1, 1, Result()), Dispute(2, 1), Report(1, 1, Result()), Settle(1, Result())],
        "reported disputed report-repeated decided held",
    ),
    ([Void(1)], "voided"),
    ([CorrectMarked(1, [2])], "marked"),
    ([Postpone(1), CallLastTurn(), Stop()], "postponed last-turn-called voided ended"),
    ([Forfeit(1, 1), AmendResult(1, Result())], "decided held result-amended"),
    (
        [
            CorrectArtifact(1, 1),
            Forfeit(2, 1),
            AmendResult(1, Result(), [CorrectHex("I-A5", 2)], Past(found={"I-A5": 1})),
        ],
        "artifact-corrected decided captured passed result-amended hex-corrected artifact-returned",
    ),
    ([Withdraw(3), CorrectHex("I-A1", 2)], "withdrew hex-corrected"),
    (
        [CorrectTally(1, SOULS, 9), CorrectTally(1, SOULS, 0)],
        "tally-corrected objective-completed tally-corrected objective-reopened",
    ),
    (
        [CorrectObjective(1, Aim.PRIMARY, ObjectiveState.FAILED), CorrectArtifact(1, 1)],
        "objective-corrected artifact-corrected",
    ),
]
WIPEOUTS = [(1, "eliminated"), (2, "reconsolidated")]


def at_war():
    ours = faction(TakeSouls(9), TargetsFall(), rating=6, greater_good=5)
    table = Table("3B 1 1 . 2", factions={1: ours})
    table.game.artifacts = {1: Artifact(1, "Seal", Bonus(5))}
    table.attack("I-A5")
    table.events.clear()
    return table


@pytest.mark.parametrize(("commands", "told"), CASES)
def test_each_rare_command_tells_what_it_did(commands, told):
    table = at_war()
    table.do(*commands)
    assert [event["kind"] for event in table.events] == told.split()


@pytest.mark.parametrize(("die", "told"), WIPEOUTS)
def test_a_wiped_out_player_returns_or_is_eliminated(die, told):
    table = at_war()
    table.script("wiped out", die)
    table.do(Pass(2), Pass(3), Settle(1, Result(Grade.MINOR)))
    if table.pending == [("reconsolidate", 2)]:
        table.do(Reconsolidate(2, "I-A4"))
    assert table.told("wipeout-rolled")[0]["die"] == die
    assert table.told(told)[0]["player"] == 2
