"""What `serve` does by itself every few seconds. Any number of servers may do it at once."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.rosters import hero_notices
from campaign.deadlines import alarms
from campaign.journal import recipients, timing
from campaign.models import Campaign, Waiting
from campaign.nights import alarms as night_alarms
from campaign.nights import wording as night_wording
from campaign.notices import chat_sender, mail_sender, news, push_sender, wording
from magranax.export import loading
from magranax.web import repeats

log = logging.getLogger(__name__)

AFTER_A_FAULT = timedelta(minutes=5)
WORDINGS = wording.WORDINGS | news.WORDINGS | night_wording.WORDINGS | hero_notices.WORDINGS


def tick() -> None:
    """Run club nights and deadlines, and fill the outbox. When idle it is four queries at most."""
    for campaign in list(night_alarms.ringing().values_list("campaign", flat=True)):
        if not _locked(campaign, night_alarms.ring):
            night_alarms.snooze(campaign, AFTER_A_FAULT)
    for campaign in _campaigns(Waiting.objects.filter(timing.too_far_off())):
        _locked(campaign, alarms.restart_far_off)
    ringing = Waiting.objects.filter(alarm__lte=timezone.now()).order_by("alarm")
    for campaign, number in list(ringing.values_list("campaign", "number")):
        if not _locked(campaign, alarms.ring, number):
            row = ringing.filter(campaign=campaign, number=number)
            row.update(alarm=timezone.now() + AFTER_A_FAULT)
    untold = Waiting.objects.filter(to_mail=True)
    if not settings.MAIL_CONFIGURED:
        untold = untold.filter(campaign__members__user__devices__isnull=False)
    for campaign in _campaigns(untold):
        _locked(campaign, recipients.mail_new_waits)


def send_mail() -> None:
    mail_sender.send_due(WORDINGS)


def send_pushes() -> None:
    push_sender.send_due(WORDINGS)


def send_posts() -> None:
    chat_sender.send_due(WORDINGS)


def tidy() -> None:
    repeats.forget_old_receipts()
    loading.remove_abandoned()


# Each has a thread, so a service that hangs holds up neither the deadlines nor another service.
CHORES = (tick, send_mail, send_pushes, send_posts, tidy)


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
