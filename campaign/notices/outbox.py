"""Taking a Notice out to send it, and putting it back if that fails."""

from datetime import timedelta

from django.utils import timezone

from campaign.models import Notice

# Longer than any attempt. If a server dies while sending, another tries again after this.
LEASE = timedelta(minutes=3)
FIRST_RETRY = timedelta(seconds=10)
SLOWEST_RETRY = timedelta(minutes=30)
PATIENCE = timedelta(days=1)
FAILURES_KEPT = 20


def take(notice: Notice) -> bool:
    """Of several servers that try at once, one gets it."""
    now = timezone.now()
    unchanged = Notice.objects.filter(pk=notice.pk, attempts=notice.attempts, due__lte=now)
    notice.attempts += 1
    return bool(unchanged.update(attempts=notice.attempts, due=now + LEASE))


def retry(notice: Notice, trouble: str, after: timedelta | None = None) -> None:
    now = timezone.now()
    if now - notice.made > PATIENCE:
        give_up(notice, trouble)
        return
    after = after or min(FIRST_RETRY * 3 ** min(notice.attempts - 1, 9), SLOWEST_RETRY)
    Notice.objects.filter(pk=notice.pk).update(due=now + after, trouble=trouble)


def give_up(notice: Notice, trouble: str) -> None:
    Notice.objects.filter(pk=notice.pk).update(due=None, trouble=trouble)
    failed = Notice.objects.filter(campaign=notice.campaign_id, due=None).order_by("-pk")
    failed.filter(pk__in=list(failed.values_list("pk", flat=True)[FAILURES_KEPT:])).delete()
