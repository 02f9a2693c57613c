"""The GM makes the calendar, and moves, skips or adds a night. The last night is the last turn."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.nights import MAX_NIGHTS
from campaign.engine.words import plural
from campaign.journal import outbox
from campaign.journal.entries import Actor, person
from campaign.models import Attendance, By, Calendar, Campaign, Entry, Matter, Night

from .schedule import Schedule
from .words import day_of, when

FURTHEST = timedelta(days=3 * 366)


@dataclass(frozen=True)
class Plan:
    first: date
    at: time
    nights: int
    every_days: int = 7
    time_zone: str = "UTC"


def make(campaign: Campaign, actor: Actor, plan: Plan) -> None:
    """Give dates to every night that has not been paired, in place of any that they had."""
    with _editing(campaign, actor) as (schedule, entry):
        calendar = schedule.calendar
        calendar.time_zone, calendar.every_days = plan.time_zone, plan.every_days
        check_day(calendar, plan.first, plan.at)
        _check_count(plan.nights)
        first = schedule.turn + schedule.paired
        if schedule.paired:
            _check_order(schedule, first, plan.first, last=True)
        schedule.save()
        for place in range(plan.nights):
            day = plan.first + timedelta(days=place * plan.every_days)
            _set_date(schedule, schedule.night(first + place), day, plan.at, actor)
        last = _end_with(schedule, first + plan.nights - 1)
        entry.note = (
            f"The calendar has {plural(plan.nights, 'club night')}. The first is on "
            f"{when(schedule.night(first))}, and the last is on {day_of(last)}."
        )


def move(campaign: Campaign, actor: Actor, turn: int, day: date, at: time) -> None:
    """Give one night another date. The others keep theirs."""
    with _editing(campaign, actor) as (schedule, entry):
        night = _still_to_close(schedule, turn)
        if (night.day, night.at) == (day, at):
            raise Refused("no-change", f"That night is already on {when(night)}.")
        check_day(schedule.calendar, day, at)
        _check_order(schedule, turn, day)
        _set_date(schedule, night, day, at, actor)
        entry.note = f"The club night of turn {turn} is now on {when(night)}."


def skip(campaign: Campaign, actor: Actor, day: date) -> None:
    """The club does not meet on this day. Each turn from then on is played one night later."""
    with _editing(campaign, actor) as (schedule, entry):
        night = _on(schedule, day)
        entry.note = f"There is no club night on {day_of(night)}. "
        entry.note += _put_back(schedule, night, actor)


def catch_up(campaign: Campaign) -> None:
    """The present night went by before it could be paired. Its turn is not lost (12.1)."""
    with _editing(campaign, By.CALENDAR) as (schedule, entry):
        night = schedule.night(schedule.turn)
        entry.note = f"{day_of(night)} went by before turn {night.turn} could be paired. "
        entry.note += _put_back(schedule, night, By.CALENDAR)


def add(campaign: Campaign, actor: Actor, day: date, at: time) -> None:
    """One more night, and so one more turn. Any later night becomes the next turn's."""
    with _editing(campaign, actor) as (schedule, entry):
        check_day(schedule.calendar, day, at)
        _check_count(len(schedule.ahead) + 1)
        if any(night.day == day for night in schedule.ahead):
            raise Refused("same-day", "There is already a club night on that day.")
        first = schedule.turn + schedule.paired
        _check_order(schedule, first, day, last=True)
        ahead = [night for night in schedule.ahead if night.turn >= first]
        first = ahead[0].turn if ahead else first
        dates = sorted([*_dates(ahead), (day, at)])
        for turn, (its_day, its_time) in enumerate(dates, first):
            _set_date(schedule, schedule.night(turn), its_day, its_time, actor)
        last = _end_with(schedule, first + len(dates) - 1)
        added = schedule.night(first + dates.index((day, at)))
        entry.note = f"A club night was added on {when(added)}. The last turn is {last.turn}."


def remove(campaign: Campaign, actor: Actor, day: date) -> None:
    """One night fewer, and so one turn fewer. The other nights keep their dates."""
    with _editing(campaign, actor) as (schedule, entry):
        night = _on(schedule, day)
        later = [each for each in schedule.ahead if each.turn > night.turn]
        if night.turn == schedule.turn and not later:
            raise Refused("last-night", "The last night left can be moved, but not removed.")
        entry.note = f"The club night on {day_of(night)} was removed."
        for turn, (its_day, its_time) in enumerate(_dates(later), night.turn):
            _set_date(schedule, schedule.night(turn), its_day, its_time, actor)
        last = _end_with(schedule, night.turn + len(later) - 1)
        entry.note += f" The last turn is {last.turn}."


@transaction.atomic
def set_club(campaign: Campaign, values: dict[str, Any]) -> None:
    """Change the calendar's own columns. The place is private, so this makes no entry."""
    journal.lock(campaign)
    schedule = Schedule(campaign)
    closed_at = schedule.closes_at
    for name, value in values.items():
        setattr(schedule.calendar, name, value)
    night = schedule.present if schedule.closes_at != closed_at else None
    if night:
        night.warned = False
    schedule.save(night)


def check_day(calendar: Calendar, day: date, at: time) -> None:
    """A night may be under way already, but not over."""
    now = timezone.now()
    if day > (now + FURTHEST).date():
        raise Refused("too-far-off", "Pick a date within the next three years.")
    long_past = day < now.date() - timedelta(days=2)  # and perhaps too early to put in a zone
    if long_past or calendar.instant(datetime.combine(day, at)) + Night.LENGTH <= now:
        raise Refused("date-is-past", "That evening is already over. Pick a later date.")


@contextmanager
def _editing(campaign: Campaign, actor: Actor) -> Iterator[tuple[Schedule, Entry]]:
    with journal.editing(campaign, actor) as entry:
        if campaign.ended:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if not campaign.has_nights:
            raise Refused("not-by-nights", "Switch the campaign to club nights first.", "12.1")
        yield Schedule(campaign), entry


def _check_count(nights: int) -> None:
    if not 1 <= nights <= MAX_NIGHTS:
        raise Refused("too-many-nights", f"A calendar has 1 to {MAX_NIGHTS} nights to come.")


def _check_order(schedule: Schedule, turn: int, day: date, *, last: bool = False) -> None:
    """With `last`, the later nights are about to change, and so do not count."""
    for other in schedule.ahead:
        assert other.day
        too_early = other.turn < turn and day <= other.day
        if too_early or (not last and other.turn > turn and day >= other.day):
            raise Refused(
                "out-of-order",
                f"The night of turn {other.turn} is on {day_of(other)}. Pick a day "
                f"{'after' if too_early else 'before'} that.",
            )


def _still_to_close(schedule: Schedule, turn: int) -> Night:
    if not schedule.will_be_played(turn) or turn > schedule.turn + MAX_NIGHTS:
        raise Refused("no-such-night", f"Turn {turn} has closed, or is not in this campaign.")
    return schedule.night(turn)


def _on(schedule: Schedule, day: date) -> Night:
    """Nights are picked by their day, so that a form sent twice cannot skip two."""
    for night in schedule.ahead:
        if night.day == day:
            return night
    raise Refused("no-such-night", "There is no longer a club night to come on that day.")


def _dates(nights: list[Night]) -> list[tuple[date, time]]:
    return [(night.day, night.at) for night in nights if night.day]


def _put_back(schedule: Schedule, night: Night, actor: Actor) -> str:
    """Move this night and the later ones on to the dates still ahead, adding dates at the end."""
    calendar, now = schedule.calendar, timezone.now()
    moved = [each for each in schedule.ahead if each.turn >= night.turn]
    _, *later = dates = _dates(moved)
    (day, at), step = dates[-1], timedelta(days=calendar.every_days)

    def usable() -> Iterator[tuple[date, time]]:
        yield from later
        yield from ((day + step * times, at) for times in count(1))

    ahead = (
        each for each in usable() if calendar.instant(datetime.combine(*each)) + Night.LENGTH > now
    )
    for each, (its_day, its_time) in zip(moved, ahead, strict=False):
        _set_date(schedule, each, its_day, its_time, actor)
    return (
        f"Turn {night.turn} is now on {when(night)}, and the last night is on {day_of(moved[-1])}."
    )


def _set_date(schedule: Schedule, night: Night, day: date, at: time, actor: Actor) -> None:
    if (night.day, night.at) == (day, at):
        return
    campaign = schedule.campaign
    answers = Attendance.objects.filter(member__campaign=campaign, turn=night.turn)
    if night.day and (night.notice_given or answers.exists()):
        players = campaign.members.exclude(army=None)
        facts = {"was": when(night)}
        outbox.add_letter(campaign, players, Matter.NIGHT, night.turn, person(actor), facts=facts)
    if night.day != day:
        # An answer was for the old day. But tables stand, so those who have one are still expected.
        if night.day and not (schedule.paired and night.turn == schedule.turn):
            answers.delete()
        night.notice_given, night.reminded = None, False
    night.day, night.at, night.warned, night.put_off_to = day, at, False, None
    schedule.save(night)


def _end_with(schedule: Schedule, turn: int) -> Night:
    campaign = schedule.campaign
    if campaign.final_turn and turn > campaign.final_turn:
        raise Refused(
            "last-turn-called", f"Turn {campaign.final_turn} has been made the last turn."
        )
    schedule.calendar.nights.filter(turn__gt=turn).delete()
    campaign.change_settings(last_turn=turn)
    schedule.save()
    return schedule.night(turn)
