"""What mail and push have in common: a notice for one person, in words."""

from datetime import UTC, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.utils import dateformat, timezone

from campaign.models import Matter, Notice

from .message import ABOUT_A_WAIT, Letter, Wordings

# A letter on these matters asks for nothing and stays true, so it is dropped only when it is old.
ONLY_NEWS = (Matter.MISSED, Matter.HERO_ANSWER, Matter.WRITTEN)
OLD_NEWS = timedelta(days=7)


def letter_for(notice: Notice, wordings: Wordings) -> Letter | None:
    """None if the notice is no longer true, or no longer concerns its reader."""
    user = notice.user
    if not (user and user.is_active):
        return None
    if notice.matter in ONLY_NEWS and timezone.now() - notice.made > OLD_NEWS:
        return None
    letter = wordings[Matter(notice.matter)](notice).letter
    return letter if letter and user.pk in [person.user_id for person in letter.people] else None


def on_the_same_wait(notice: Notice) -> list[Notice]:
    """The notices that sending this one makes needless."""
    if notice.matter not in ABOUT_A_WAIT:
        return []
    theirs = notice.campaign.outbox.filter(user=notice.user_id, device=notice.device_id)
    return list(theirs.filter(matter__in=ABOUT_A_WAIT, number=notice.number))


def time_in(letter: Letter, zone: str) -> list[str]:
    """The letter's time, if it has one, as a line for a reader in this zone."""
    label, time = letter.when
    if time is None:
        return []
    try:
        time = time.astimezone(ZoneInfo(zone))
    except (ZoneInfoNotFoundError, ValueError):
        time, zone = time.astimezone(UTC), "UTC"
    return [f"{label}: {dateformat.format(time, 'l j F, H:i')} ({zone})"]
