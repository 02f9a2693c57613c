"""Giving a command about a result, and writing its Report in the same transaction."""

from django.db import transaction
from django.db.models import Q

from battles.models import Report
from campaign import journal
from campaign.engine import DecisionKind
from campaign.engine.battle import reports
from campaign.engine.battle.amendments import AmendResult
from campaign.journal.entries import Actor
from campaign.models import By, Campaign, Entry, Member

ResultCommand = (
    reports.Report
    | reports.Confirm
    | reports.Dispute
    | reports.Forfeit
    | reports.Settle
    | reports.Postpone
    | reports.Void
    | AmendResult
)

_KINDS = {
    reports.Report: Report.Kind.REPORTED,
    reports.Confirm: Report.Kind.CONFIRMED,
    reports.Dispute: Report.Kind.DISPUTED,
    reports.Forfeit: Report.Kind.FORFEITED,
    reports.Settle: Report.Kind.SETTLED,
    reports.Postpone: Report.Kind.POSTPONED,
    reports.Void: Report.Kind.VOIDED,
    AmendResult: Report.Kind.CORRECTED,
}


def record(
    campaign: Campaign,
    actor: Actor,
    command: ResultCommand,
    comment: str = "",
    *,
    waiting: int | None = None,
    seen: int | None = None,
) -> Report:
    """As `journal.perform`. A comment is also the entry's reason, unless it is only a remark."""
    reason = "" if isinstance(command, reports.Report | reports.Confirm) else comment
    with transaction.atomic():
        entry = journal.perform(campaign, actor, command, waiting=waiting, seen=seen, reason=reason)
        battle = campaign.attacks.get(number=command.attack)
        report = Report.objects.create(
            attack=battle,
            entry=entry,
            kind=_kind(command, entry),
            result=battle.result if getattr(command, "result", None) else None,
            comment=comment,
        )
        if isinstance(command, reports.Report) and isinstance(actor, Member) and actor.is_gm:
            _let_the_autopilot_accept(campaign, command.attack)
    return report


def _let_the_autopilot_accept(campaign: Campaign, attack: int) -> None:
    """Only for a GM's report: anyone else could give themselves a result that nobody checked."""
    unplayed = Q(army__autopilot=True, army__member__user=None)
    if row := campaign.waiting.filter(unplayed, kind=DecisionKind.CONFIRM, attack=attack).first():
        record(campaign, By.AUTOPILOT, reports.Confirm(row.army_number or 0, attack))


def _kind(command: ResultCommand, entry: Entry) -> Report.Kind:
    if isinstance(command, AmendResult) and command.result is None:
        return Report.Kind.VOIDED
    if any(event["kind"] == "report-repeated" for event in entry.events):
        return Report.Kind.REPEATED
    if any(event["kind"] == "reported" and event["amended"] for event in entry.events):
        return Report.Kind.AMENDED
    return _KINDS[type(command)]
