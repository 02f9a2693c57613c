"""What happens when a reminder or a deadline falls due. The caller holds the campaign's lock."""

from django.utils import timezone

from campaign import journal
from campaign.engine import MapDecision
from campaign.engine.battle.reports import Confirm, ConfirmDecision, Dispute, ReportDecision, Void
from campaign.engine.sheets.step import CloseSheets, SheetDecision
from campaign.engine.steps.moves import MoveDecision
from campaign.journal import recipients, store, timing
from campaign.journal.waits import Wait, waits
from campaign.models import By, Campaign, Deadlines, Entry, Waiting
from campaign.models.entries import ReportKind


def restart_far_off(campaign: Campaign) -> None:
    """Restart deadlines set while the server's clock was fast: how long they ran is unknown."""
    rows, deadlines = list(campaign.waiting.filter(timing.too_far_off())), Deadlines.of(campaign)
    for row in rows:
        timing.allow(row, deadlines, row.most_time)
        row.since = min(row.since, timezone.now())
    Waiting.objects.bulk_update(rows, [*Waiting.TIMING, "since"])
    recipients.deadlines_changed(campaign, rows)


def ring(campaign: Campaign, number: int) -> None:
    """Send the reminder for a Waiting row or, if that has been sent, act on its deadline."""
    # Read again under the lock: a player, the GM or another server may have come first.
    row = campaign.waiting.filter(number=number, alarm__lte=timezone.now()).first()
    if row is None:
        return
    (wait,) = waits(campaign, row.group())
    deadlines = Deadlines.of(campaign)
    if not row.reminded:
        for each in wait.rows:
            timing.mark_reminded(each, deadlines)
        Waiting.objects.bulk_update(wait.rows, Waiting.TIMING)
        recipients.remind(wait)
    elif isinstance(wait.decision, ReportDecision) and deadlines.unplayed == Deadlines.Unplayed.GM:
        note = f"Battle {row.attack} was not reported in time, and goes to the GM."
        sides = [army.number for army in wait.armies]
        with journal.editing(campaign, By.DEADLINE, note, about=sides):
            campaign.waiting.filter(attack=row.attack).update(overdue=True, alarm=None)
        recipients.gone_to_gm(wait)
    else:
        recipients.deadline_passed(wait, _act(campaign, wait))


def _act(campaign: Campaign, wait: Wait) -> list[Entry]:
    row = wait.row
    if isinstance(wait.decision, ReportDecision):
        comment = "It was not reported in time."
        return [journal.perform(campaign, By.DEADLINE, Void(row.attack or 0), reason=comment)]
    if isinstance(wait.decision, ConfirmDecision):
        return [_answer_report(campaign, row.army_number or 0, row.attack or 0)]
    if isinstance(wait.decision, SheetDecision):
        return [journal.perform(campaign, By.DEADLINE, CloseSheets())]
    entries = [_decide(campaign, row)]
    # A player's spaceport moves are asked for one by one, but are missed all together.
    moves = campaign.waiting.filter(kind=MoveDecision.kind, army_number=row.army_number)
    while isinstance(wait.decision, MoveDecision) and (following := moves.first()):
        entries.append(_decide(campaign, following))
    return entries


def _answer_report(campaign: Campaign, army: int, attack: int) -> Entry:
    """Accept the report, unless old data has a dispute that the battle's stage does not show."""
    reports = campaign.attacks.get(number=attack).reports
    if dispute := reports.filter(kind=ReportKind.DISPUTED, entry__undone=False).last():
        return journal.perform(campaign, By.DEADLINE, Dispute(army, attack), reason=dispute.comment)
    return journal.perform(campaign, By.DEADLINE, Confirm(army, attack))


def _decide(campaign: Campaign, row: Waiting) -> Entry:
    assert isinstance(row.decision, MapDecision)
    command = row.decision.suggest(store.load(campaign), peaceful=True)
    return journal.perform(campaign, By.DEADLINE, command)
