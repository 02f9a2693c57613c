"""Mail: into the outbox, and out of it."""

import smtplib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import dateformat, timezone

from campaign.models import Campaign, Member, Notice, Preferences, Topic

from . import outbox

MOST_AT_ONCE = 100


def queue(
    campaign: Campaign,
    people: Iterable[Member],
    topic: Topic,
    subject: str,
    text: str,
    path: str,
    *,
    when: tuple[str, datetime | None] = ("", None),
    waiting: int | None = None,
) -> None:
    """`when` is a label and a time, which each person is given in their own zone."""
    if not settings.MAIL_CONFIGURED:
        return
    label, time = when
    for user in (person.user for person in people):
        if user is None or not user.email:
            continue
        timed = [f"{label}: {_local(time, user.time_zone)}"] if time else []
        campaign.outbox.create(
            user=user,
            topic=topic,
            heading=" ".join(f"[{campaign.name}] {subject}".split()),
            text="\n\n".join([text, *timed, settings.SITE_URL + path]),
            waiting=waiting,
        )


def _local(time: datetime, zone: str) -> str:
    try:
        time = time.astimezone(ZoneInfo(zone))
    except (ZoneInfoNotFoundError, ValueError):
        time, zone = time.astimezone(UTC), "UTC"
    return f"{dateformat.format(time, 'l j F, H:i')} ({zone})"


def send_due() -> None:
    if not settings.MAIL_CONFIGURED:
        return
    due = Notice.objects.filter(due__lte=timezone.now(), user__isnull=False).order_by("due", "pk")
    for notice in due.select_related("user", "campaign")[:MOST_AT_ONCE]:
        if not outbox.take(notice):
            continue
        try:
            if _still_wanted(notice):
                send(notice.user, notice.heading, notice.text)
        except (OSError, ValueError) as error:
            if _refused_for_good(error):
                outbox.give_up(notice, "The mail server refused this person's address.")
                continue
            outbox.retry(notice, "The mail server did not take it. The site's admin can see why.")
            return  # The rest would only wait for the same server.
        notice.delete()


def _refused_for_good(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


def _still_wanted(notice: Notice) -> bool:
    user, campaign = notice.user, notice.campaign
    if not (user and user.email and user.is_active):
        return False
    if notice.waiting and not campaign.waiting.filter(number=notice.waiting).exists():
        return False
    return not Preferences.objects.filter(user=user, **{notice.topic: False}).exists()


def send(user: Any, subject: str, text: str) -> None:
    token = Preferences.objects.get_or_create(user=user)[0].token
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[token])
    preferences = settings.SITE_URL + reverse("notice-preferences")
    EmailMessage(
        subject,
        f"{text}\n\n-- \nChoose what is mailed to you: {preferences}\nUnsubscribe: {unsubscribe}\n",
        to=[user.email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    ).send()
