"""Setting the deadline and the reminder of a Waiting row. The caller saves the row."""

from datetime import timedelta

from django.db.models import F, Q, Value
from django.utils import timezone
from django.utils.timesince import timeuntil

from campaign.engine.words import plural
from campaign.models import Deadlines, Waiting

UNITS = {"day": 24 * 60, "hour": 60, "minute": 1}
LONGEST_WARNING = timedelta(days=1)
# A reminder later than this was held up by an outage, not just by the clock's interval.
LATE = timedelta(minutes=1)


def start(row: Waiting, deadlines: Deadlines) -> None:
    """Give the decision its full time, counted from now."""
    row.most_time = None if row.postponed else deadlines.time_for(row.decision)
    allow(row, deadlines, row.most_time)


def extend(row: Waiting, deadlines: Deadlines, by: timedelta) -> None:
    time = (left(row) or timedelta()) + by
    row.most_time = (row.most_time or timedelta()) + by
    allow(row, deadlines, time)


def allow(row: Waiting, deadlines: Deadlines, time: timedelta | None) -> None:
    row.deadline = row.alarm = row.time_left = None
    row.reminded = row.overdue = False
    if time is None or deadlines.paused:
        row.time_left = time
        return
    now = timezone.now()
    row.deadline = now + time
    row.alarm = max(now, row.deadline - warning(row, deadlines))


def left(row: Waiting) -> timedelta | None:
    time = max(row.deadline - timezone.now(), timedelta()) if row.deadline else row.time_left
    return min(time, row.most_time) if time and row.most_time else time


def too_far_off() -> Q:
    """Deadlines that were set while the server's clock was fast."""
    return Q(deadline__gt=F("most_time") + Value(timezone.now() + LATE))


def warning(row: Waiting, deadlines: Deadlines) -> timedelta:
    """How long before the deadline the reminder comes."""
    return min((deadlines.time_for(row.decision) or timedelta()) / 4, LONGEST_WARNING)


def mark_reminded(row: Waiting, deadlines: Deadlines) -> None:
    """Note that the reminder went out. A late one moves the deadline, to leave time to act."""
    assert row.deadline and row.alarm
    now = timezone.now()
    if now > row.alarm + LATE or now >= row.deadline:
        row.deadline = now + warning(row, deadlines)
    row.reminded, row.alarm = True, row.deadline


def in_units(minutes: int) -> tuple[int, str]:
    """The time in the largest unit that divides it: 120 minutes is (2, "hour")."""
    return next((minutes // size, unit) for unit, size in UNITS.items() if minutes % size == 0)


def in_words(minutes: int) -> str:
    return plural(*in_units(minutes))


def time_left_in_words(time: timedelta) -> str:
    now = timezone.now()
    return timeuntil(now + time, now) if time >= timedelta(minutes=1) else "under a minute"
