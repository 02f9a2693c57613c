"""The dates of club nights, and who is coming (12.1 and 12.3). No rewind touches them."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.db import models

from .campaign import Campaign, Member
from .fields import between


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in names]


def check_time_zone(name: str) -> None:
    if name not in dict(time_zones()):
        raise ValidationError("That is not the name of a time zone.")


class Calendar(models.Model):
    """How a club meets. Days and hours are counted on the club's own clocks."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    time_zone = models.CharField(max_length=64, default="UTC", validators=[check_time_zone])
    place = models.CharField(max_length=200, blank=True)  # only members see it
    tables = models.PositiveIntegerField(null=True, blank=True, validators=between(1, 50))
    every_days = models.PositiveIntegerField(default=7, validators=between(1, 90))
    ask_days = models.PositiveIntegerField(default=4, validators=between(1, 30))  # before a night
    pair_hours = models.PositiveIntegerField(default=24, validators=between(0, 336))  # likewise
    close_days = models.PositiveIntegerField(default=1, validators=between(0, 30))  # after it
    close_at = models.TimeField(default=time(12))

    paused = models.BooleanField(default=False)
    alarm = models.DateTimeField(null=True, db_index=True)  # when the clock next has work
    seen_entry = models.PositiveIntegerField(default=0)  # the last entry that the clock has seen
    changes = models.PositiveIntegerField(default=0)  # counts those that make no entry
    last_sheets_due = models.DateTimeField(null=True)  # in the last appraisal, which has no night
    last_sheets_reminded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "The calendar"

    @classmethod
    def of(cls, campaign: Campaign) -> "Calendar":
        found = cls.objects.filter(campaign=campaign).first()
        return found or cls(campaign=campaign, seen_entry=campaign.last_entry)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def instant(self, on_the_wall: datetime) -> datetime:
        """In UTC, where adding hours and comparing are safe across a change of clocks."""
        return on_the_wall.replace(tzinfo=self.zone).astimezone(UTC)


class Night(models.Model):
    """The club night of one turn. With no day, the GM pairs and closes it by hand."""

    LENGTH = timedelta(hours=4)

    calendar = models.ForeignKey(Calendar, models.CASCADE, related_name="nights")
    turn = models.PositiveIntegerField()
    day = models.DateField(null=True)
    at = models.TimeField(default=time(19))
    held = models.BooleanField(default=False)  # the GM holds the turn open
    paired_entry = models.PositiveIntegerField(null=True)  # a rewind that undoes it unpairs

    notice_given = models.DateTimeField(null=True)  # when players were last asked or reminded
    reminded = models.BooleanField(default=False)
    warned = models.BooleanField(default=False)  # of the close, or the GM of a long hold
    put_off_to = models.DateTimeField(null=True)  # a close that would have come without warning

    class Meta:
        ordering = ["turn"]
        constraints = [
            models.UniqueConstraint(fields=["calendar", "turn"], name="one_night_a_turn")
        ]

    def __str__(self) -> str:
        return f"The night of turn {self.turn}"

    @property
    def starts(self) -> datetime | None:
        return self.calendar.instant(datetime.combine(self.day, self.at)) if self.day else None


class Attendance(models.Model):
    """A player's answer for the night of one turn. With no row, they have not said."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="attendance")
    turn = models.PositiveIntegerField()
    coming = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "turn"], name="one_answer_a_night")
        ]

    def __str__(self) -> str:
        return f"{self.member} in turn {self.turn}"
