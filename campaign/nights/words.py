"""A night's date in words, on the club's own clocks."""

from django.utils import dateformat

from campaign.models import Night


def day_of(night: Night) -> str:
    return dateformat.format(night.day, "l j F") if night.day else "a day not yet set"


def when(night: Night) -> str:
    return f"{day_of(night)} at {night.at:%H:%M}" if night.day else day_of(night)


def named(night: Night) -> str:
    return (
        f"the club night on {when(night)}" if night.day else f"the club night of turn {night.turn}"
    )
