"""The site's clock, moved by the test."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import Min
from django.utils import timezone

from campaign.models import Calendar, Notice
from magranax.hosting import clock


class Time:
    """It starts ahead of the defaults that models fill in."""

    def __init__(self):
        self.now = datetime.now(UTC).replace(microsecond=0) + timedelta(minutes=10)

    def passes(self, **time):
        """Then the server does all its chores once."""
        self.off_until(self.now + timedelta(**time))

    def off_until(self, moment):
        """The server does nothing until this moment, and then does its chores."""
        self.now = moment.astimezone(UTC)
        for chore in clock.CHORES:
            chore()

    def runs_until(self, moment):
        """The server stays on, so that each calendar's alarms ring on time."""
        self.passes()
        while (alarm := Calendar.objects.aggregate(first=Min("alarm"))["first"]) and alarm < moment:
            assert alarm > self.now, "The clock left an alarm in the past."
            self.off_until(alarm)
        self.off_until(moment)


def moved(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    for name in ("made", "due"):
        field = Notice._meta.get_field(name)
        monkeypatch.setattr(field, "get_default", lambda: time.now)
    return time


@pytest.fixture
def time(monkeypatch):
    return moved(monkeypatch)
