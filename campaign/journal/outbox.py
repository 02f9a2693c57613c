"""Putting a Notice in, taking it out to send it, and putting it back if that fails."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.models import Campaign, Device, Matter, Member, Notice, Webhook

# Longer than any attempt. If a server dies while sending, another tries again after this.
LEASE = timedelta(minutes=3)
FIRST_RETRY = timedelta(seconds=10)
SLOWEST_RETRY = timedelta(minutes=30)
FAILURES_KEPT = 200


def add_letter(
    campaign: Campaign,
    people: Iterable[Member],
    matter: Matter,
    number: int,
    by: Member | None = None,
    **fields: Any,
) -> None:
    """Queue a mail and pushes to each person but `by`, in place of their unsent ones on this."""
    members = {person.user_id: person for person in people if person.user_id}
    ways: list[tuple[int, int | None]] = list(
        Device.objects.filter(user__in=members).values_list("user", "pk")
    )
    if settings.MAIL_CONFIGURED:
        ways += [(user, None) for user, each in members.items() if each.user and each.user.email]
    for user, device in ways:
        about = {"user_id": user, "device_id": device, "matter": matter, "number": number}
        campaign.outbox.filter(**about).delete()
        if members[user] != by:
            campaign.outbox.create(**about, caused_by=by, **fields)


def add_post(
    campaign: Campaign, matter: Matter, number: int, by: Member | None = None, **fields: Any
) -> None:
    """Queue a chat post in place of any unsent one on this matter, even if posting has stopped."""
    if Webhook.objects.filter(campaign=campaign).exists():
        about = {"user": None, "matter": matter, "number": number}
        campaign.outbox.filter(**about).delete()
        campaign.outbox.create(**about, caused_by=by, **fields)


def not_yet_due() -> Q:
    """Notices that must wait. One put off for longer was set by a fast clock, and is due now."""
    now = timezone.now()
    return Q(due__gt=now, due__lte=now + SLOWEST_RETRY + LEASE)


def due() -> QuerySet[Notice]:
    return Notice.objects.exclude(due=None).exclude(not_yet_due())


def rows(notices: Iterable[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])


def take(notices: list[Notice]) -> bool:
    """Lease the notices for sending. Of several servers that try at once, only one gets True."""
    free = rows(notices) & due()
    return bool(free.update(attempts=F("attempts") + 1, due=timezone.now() + LEASE, trouble=""))


def retry(notices: list[Notice], trouble: str, after: timedelta | None = None) -> None:
    """Put the notices back for later, with a longer delay after each failed attempt."""
    earlier = max(notice.attempts for notice in notices)
    after = min(after or FIRST_RETRY * 3 ** min(earlier, 9), SLOWEST_RETRY)
    rows(notices).update(due=timezone.now() + after, trouble=trouble)


def give_up(notices: list[Notice], trouble: str) -> None:
    rows(notices).update(due=None, trouble=trouble)
    failed = Notice.objects.filter(campaign=notices[0].campaign_id, due=None).order_by("-pk")
    rows(failed[FAILURES_KEPT:]).delete()


def try_again(notices: QuerySet[Notice]) -> None:
    """Make the notices that have failed due at once."""
    notices.exclude(trouble="").update(due=timezone.now(), attempts=0)
