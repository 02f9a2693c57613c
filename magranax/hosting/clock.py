"""What `serve` does by itself every few seconds. Any number of servers may do it at once."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.models import Report
from battles.reports.recording import record
from battles.rosters import hero_notices
from campaign import journal
from campaign.deadlines import timing
from campaign.engine import DecisionKind, autopilot
from campaign.engine.battle.reports import Confirm, Dispute, Void
from campaign.journal import store
from campaign.models import By, Campaign, Deadlines, Entry, Waiting
from campaign.notices import chat_sender, mail_sender, news, recipients, wording
from campaign.notices.waits import Wait, waits

log = logging.getLogger(__name__)

AFTER_A_FAULT = timedelta(minutes=5)
WORDINGS = wording.WORDINGS | news.WORDINGS | hero_notices.WORDINGS


def tick() -> None:
    """Remind, act on deadlines and fill the outbox. When idle it is three queries at most."""
    for campaign in _campaigns(Waiting.objects.filter(timing.too_far_off())):
        _locked(campaign, _bring_back)
    ringing = Waiting.objects.filter(alarm__lte=timezone.now()).order_by("alarm")
    for campaign, number in list(ringing.values_list("campaign", "number")):
        if not _locked(campaign, _ring, number):
            row = ringing.filter(campaign=campaign, number=number)
            row.update(alarm=timezone.now() + AFTER_A_FAULT)
    if settings.MAIL_CONFIGURED:
        for campaign in _campaigns(Waiting.objects.filter(to_mail=True)):
            _locked(campaign, recipients.mail_new_waits)


def send_mail() -> None:
    mail_sender.send_due(WORDINGS)


def send_posts() -> None:
    chat_sender.send_due(WORDINGS)


# Each has a thread, so a service that hangs holds up neither the deadlines nor the other service.
CHORES = (tick, send_mail, send_posts)


def _campaigns(rows: QuerySet[Waiting]) -> set[int]:
    return set(rows.order_by().values_list("campaign", flat=True))


def _locked(pk: int, work: Callable[..., None], *args: int) -> bool:
    """One campaign's fault must not stop the clock for the rest."""
    try:
        with transaction.atomic():
            if campaign := Campaign.objects.select_for_update().filter(pk=pk).first():
                work(campaign, *args)
    except Exception:
        log.exception("The clock failed on campaign %s, and will try again.", pk)
        return False
    return True


def _bring_back(campaign: Campaign) -> None:
    """Nobody can say how much of their time had run, so they have all of it again."""
    rows, deadlines = list(campaign.waiting.filter(timing.too_far_off())), Deadlines.of(campaign)
    for row in rows:
        timing.allow(row, deadlines, row.most_time)
        row.since = min(row.since, timezone.now())
    Waiting.objects.bulk_update(rows, [*Waiting.TIMING, "since"])
    recipients.deadlines_changed(campaign, rows)


def _ring(campaign: Campaign, number: int) -> None:
    # Read again under the lock: a player, the GM or another server may have come first.
    row = campaign.waiting.filter(number=number, alarm__lte=timezone.now()).first()
    if row is None:
        return
    (wait,) = waits(campaign, campaign.waiting.filter(attack=row.attack))
    deadlines = Deadlines.of(campaign)
    if not row.reminded:
        for each in wait.rows:
            timing.mark_reminded(each, deadlines)
        Waiting.objects.bulk_update(wait.rows, Waiting.TIMING)
        recipients.remind(wait)
    elif wait.kind is DecisionKind.REPORT and deadlines.unplayed == Deadlines.Unplayed.GM:
        note = f"Battle {row.attack} was not reported in time, and goes to the GM."
        sides = [army.number for army in wait.armies]
        with journal.editing(campaign, By.DEADLINE, note, about=sides):
            campaign.waiting.filter(attack=row.attack).update(overdue=True, alarm=None)
        recipients.gone_to_gm(wait)
    else:
        recipients.deadline_passed(wait, _act(campaign, wait))


def _act(campaign: Campaign, wait: Wait) -> list[Entry]:
    row = wait.row
    if wait.kind is DecisionKind.REPORT:
        comment = "It was not reported in time."
        return [record(campaign, By.DEADLINE, Void(row.attack or 0), comment).entry]
    if wait.kind is DecisionKind.CONFIRM:
        return [_answer_report(campaign, row.army_number or 0, row.attack or 0)]
    entries = [_decide(campaign, row)]
    # A player's spaceport moves are asked for one by one, but are missed all together.
    moves = campaign.waiting.filter(kind=DecisionKind.MOVE, army_number=row.army_number)
    while wait.kind is DecisionKind.MOVE and (following := moves.first()):
        entries.append(_decide(campaign, following))
    return entries


def _answer_report(campaign: Campaign, army: int, attack: int) -> Entry:
    """Older data may hold a battle that was disputed and yet is stored as only reported."""
    reports = campaign.attacks.get(number=attack).reports
    if dispute := reports.filter(kind=Report.Kind.DISPUTED, entry__undone=False).last():
        return record(campaign, By.DEADLINE, Dispute(army, attack), dispute.comment).entry
    return record(campaign, By.DEADLINE, Confirm(army, attack)).entry


def _decide(campaign: Campaign, row: Waiting) -> Entry:
    command = autopilot.suggest(store.load(campaign), row.decision, peaceful=True)
    return journal.perform(campaign, By.DEADLINE, command)
