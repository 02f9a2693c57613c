"""The Report row that goes with each command about a battle's result."""

from campaign.engine.battle import reports
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.reports import ConfirmDecision
from campaign.engine.commands import Command
from campaign.engine.nights.as_played import ReportAsPlayed
from campaign.engine.nights.games import RecordGame
from campaign.models import Campaign, Entry
from campaign.models.entries import ReportKind

_KINDS: dict[type[Command], ReportKind] = {
    reports.Report: ReportKind.REPORTED,
    RecordGame: ReportKind.REPORTED,
    ReportAsPlayed: ReportKind.REPORTED,
    reports.Confirm: ReportKind.CONFIRMED,
    reports.Dispute: ReportKind.DISPUTED,
    reports.Forfeit: ReportKind.FORFEITED,
    reports.Settle: ReportKind.SETTLED,
    reports.Postpone: ReportKind.POSTPONED,
    reports.Void: ReportKind.VOIDED,
    AmendResult: ReportKind.CORRECTED,
}


def is_remark(command: Command) -> bool:
    """Whether the words that come with the command stay on the battle's page, off the chronicle."""
    return isinstance(command, reports.Report | RecordGame | reports.Confirm)


def add(entry: Entry, command: Command, comment: str) -> None:
    if type(command) not in _KINDS:
        return
    battle = entry.campaign.attacks.get(number=entry.attack or 0)
    result = battle.result if getattr(command, "result", None) else None
    battle.reports.create(entry=entry, kind=_kind(command, entry), result=result, comment=comment)


def _kind(command: Command, entry: Entry) -> ReportKind:
    if isinstance(command, AmendResult) and command.result is None:
        return ReportKind.VOIDED
    if any(event["kind"] == "report-repeated" for event in entry.events):
        return ReportKind.REPEATED
    if any(event["kind"] == "reported" and event["amended"] for event in entry.events):
        return ReportKind.AMENDED
    return _KINDS[type(command)]


def autopilots_acceptance(
    campaign: Campaign, command: Command, entry: Entry
) -> reports.Confirm | None:
    """The answer to a report against an army that only the autopilot plays."""
    if not isinstance(command, reports.Report | RecordGame):
        return None
    battle = campaign.attacks.get(number=entry.attack or 0)
    if battle.stand_in and command.army == battle.attacker:
        return None
    unplayed = campaign.armies.without_player().filter(autopilot=True)
    row = campaign.waiting.filter(
        army__in=unplayed, kind=ConfirmDecision.kind, attack=entry.attack
    ).first()
    return reports.Confirm(row.army_number or 0, row.attack or 0) if row else None
