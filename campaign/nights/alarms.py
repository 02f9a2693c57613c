"""The clock's work for club nights. The caller holds the campaign's lock.

Nothing is queued ahead. Each time, the next chore is worked out from how the campaign stands, so
an early close, a moved night or a second server cannot leave a stale one behind.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import F, Q, QuerySet, Subquery
from django.utils import timezone

from campaign import journal
from campaign.engine.sheets.step import CloseSheets, SheetDecision
from campaign.journal import outbox, recipients
from campaign.journal.waits import waits
from campaign.models import By, Calendar, Campaign, Matter, Night, Waiting

from . import changes, dates, running
from .attendance import pair_again, roll
from .schedule import REMINDER, USUAL_NOTICE, Schedule

CLOSE_WARNING = timedelta(hours=3)
# After an outage, open battles get this long, or less if the next night needs the turn closed.
GRACE = timedelta(days=1)
LAST_SHEETS = timedelta(days=2)
# Work that is later than this was held up by more than a restart.
LATE = timedelta(minutes=10)
FAR_OFF = timedelta(days=1)  # The clock looks again by then, in case the server's time was wrong.
MOST_CHORES = 20  # at one time. More would be a loop, which must not hold the campaign's lock.

Chore = tuple[datetime, Callable[[], None]]


def ringing() -> QuerySet[Calendar]:
    """Calendars whose alarm is due, or whose campaign has moved since the clock last looked."""
    now = timezone.now()
    moved = Q(seen_entry__lt=F("campaign__last_entry"))
    calendars = Calendar.objects.filter(campaign__arriving=None)
    return calendars.filter(moved | Q(alarm__lte=now) | Q(alarm__gt=now + FAR_OFF + LATE))


def snooze(campaign: int, time: timedelta) -> None:
    """After a fault. A rewind that has not been seen yet must stay unseen."""
    row = Campaign.objects.filter(pk=campaign)
    calendars = Calendar.objects.filter(campaign=campaign)
    calendars.update(alarm=timezone.now() + time)
    seen = calendars.filter(seen_entry__gte=Subquery(row.values("last_rewind")))
    seen.update(seen_entry=Subquery(row.values("last_entry")))


def ring(campaign: Campaign) -> None:
    schedule = Schedule(campaign)
    if schedule.calendar.seen_entry < campaign.last_rewind:
        _after_a_rewind(schedule)
    if schedule.paired and not schedule.is_over and _someone_has_gone(schedule):
        pair_again(schedule, By.CALENDAR)
    for _ in range(MOST_CHORES):
        schedule = Schedule(campaign)
        chore = _next_chore(schedule)
        if chore is None or chore[0] > timezone.now():
            break
        chore[1]()
    else:
        raise RuntimeError("A chore of the calendar is still due after being done.")
    _show_deadlines(schedule)
    changes.tell(campaign, since=schedule.calendar.seen_entry)
    alarm = chore and min(chore[0], timezone.now() + FAR_OFF)
    Calendar.objects.filter(campaign=campaign).update(alarm=alarm, seen_entry=campaign.last_entry)


def _someone_has_gone(schedule: Schedule) -> bool:
    """A player who leaves, or an army that withdraws, may leave an opponent without a game."""
    unseen = schedule.campaign.entries.filter(number__gt=schedule.calendar.seen_entry, undone=False)
    lists = unseen.values_list("events", flat=True)
    return any(event["kind"] in ("no-show", "withdrew") for events in lists for event in events)


def _next_chore(schedule: Schedule) -> Chore | None:
    night = schedule.present
    if not schedule.runs:
        return None
    if night is None:
        return _last_sheets(schedule)
    if night.day is None:
        return None
    return _after_pairing(schedule, night) if schedule.paired else _up_to_pairing(schedule, night)


def _up_to_pairing(schedule: Schedule, night: Night) -> Chore:
    campaign, pairs_at = schedule.campaign, schedule.pairs_at
    assert pairs_at and night.starts
    if schedule.is_over:
        return timezone.now(), partial(_catch_up, campaign)
    planned = schedule.planned_pairing(night)
    if night.notice_given is None:
        asks_at = min(schedule.planned_asking(night), planned - USUAL_NOTICE)
        return asks_at, partial(_ask, schedule, night)
    if not night.reminded:
        return planned - REMINDER, partial(_ask, schedule, night)
    if not schedule.is_open and not campaign.collecting_sheets:  # The appraisal has yet to end.
        return night.starts + Night.LENGTH, partial(_catch_up, campaign)
    return pairs_at, partial(running.pair_now, campaign, By.CALENDAR, night.turn)


def _ask(schedule: Schedule, night: Night) -> None:
    """Ask those who have not said. If the pairing is near, this is the reminder as well."""
    campaign, now, again = schedule.campaign, timezone.now(), night.notice_given is not None
    reminds_at = schedule.planned_pairing(night) - REMINDER
    night.notice_given, night.reminded = now, again or now > reminds_at - USUAL_NOTICE
    schedule.save(night)
    if silent := roll(schedule).silent:
        outbox.add_letter(campaign, silent, Matter.NIGHT, night.turn, facts={"again": again})
        outbox.add_post(campaign, Matter.NIGHT, night.turn, facts={"again": again})
    if night.reminded:
        _remind(campaign.waiting.filter(kind=SheetDecision.kind), campaign)


def _catch_up(campaign: Campaign) -> None:
    dates.catch_up(campaign)
    _tell_gms(campaign, "moved")


def _after_pairing(schedule: Schedule, night: Night) -> Chore | None:
    if night.held:
        following = None if night.warned else schedule.next
        if following is None:
            return None
        return schedule.planned_asking(following), partial(_nudge, schedule, night)
    closes_at = schedule.closes_at
    assert closes_at and night.starts
    if not night.warned:
        warns_at = max(closes_at - CLOSE_WARNING, night.starts + Night.LENGTH - CLOSE_WARNING / 3)
        return warns_at, partial(_warn, schedule, night, warns_at)
    late = timezone.now() > closes_at + LATE
    if late and night.put_off_to is None and _open_battles(schedule.campaign).exists():
        return closes_at, partial(_warn, schedule, night, closes_at)
    return closes_at, partial(running.close_now, schedule.campaign, By.CALENDAR, night.turn)


def _open_battles(campaign: Campaign) -> QuerySet[Waiting]:
    """What the close would void, accept or claim for a player."""
    return campaign.waiting.filter(army__isnull=False, postponed=False)


def _warn(schedule: Schedule, night: Night, planned: datetime) -> None:
    """A warning that comes late moves the close, once, to leave time to report."""
    campaign, now = schedule.campaign, timezone.now()
    rows = _open_battles(campaign)
    if now > planned + LATE and rows.exists():
        following, latest = schedule.next, now + GRACE
        if following and following.starts and now < following.starts + Night.LENGTH:
            latest = schedule.planned_pairing(following)
        closes_at = schedule.planned_close(night)
        if now < closes_at:
            latest = closes_at
        night.put_off_to = max(now + CLOSE_WARNING, min(now + GRACE, latest))
    night.warned = True
    schedule.save(night)
    _remind(rows, campaign)


def _nudge(schedule: Schedule, night: Night) -> None:
    night.warned = True
    schedule.save(night)
    _tell_gms(schedule.campaign, "held")


def _last_sheets(schedule: Schedule) -> Chore | None:
    """No pairing follows the last appraisal, so its sheets have a time of their own."""
    campaign, calendar, now = schedule.campaign, schedule.calendar, timezone.now()
    if not campaign.collecting_sheets or not schedule.night(campaign.turn).day:
        return None
    due = calendar.last_sheets_due

    def give_time() -> None:
        calendar.last_sheets_due, calendar.last_sheets_reminded = now + LAST_SHEETS, False
        schedule.save()

    def remind() -> None:
        if due and now > due - REMINDER + LATE:
            calendar.last_sheets_due = now + REMINDER
        calendar.last_sheets_reminded = True
        schedule.save()
        _remind(campaign.waiting.all(), campaign)

    def carry_out() -> None:
        calendar.last_sheets_due = None
        schedule.save()
        journal.perform(campaign, By.CALENDAR, CloseSheets())

    if due is None:
        return now, give_time
    return (due, carry_out) if calendar.last_sheets_reminded else (due - REMINDER, remind)


def _after_a_rewind(schedule: Schedule) -> None:
    """If the turn's dates are past, wait for the GM, who may yet undo the rewind."""
    night, now = schedule.present, timezone.now()
    if night and night.day and schedule.runs:
        too_late = now >= schedule.planned_close(night) if schedule.paired else schedule.is_over
        if too_late:
            schedule.calendar.paused = True
            _tell_gms(schedule.campaign, "rewound")
    running.start_afresh(schedule)


def _remind(rows: QuerySet[Waiting], campaign: Campaign) -> None:
    for wait in waits(campaign, rows):
        recipients.remind(wait)
    rows.update(reminded=True, to_mail=False)


def _tell_gms(campaign: Campaign, why: str) -> None:
    gms = campaign.members.filter(is_gm=True)
    outbox.add_letter(campaign, gms, Matter.STALLED, 0, facts={"why": why})


def _show_deadlines(schedule: Schedule) -> None:
    """Give each wait the time at which the calendar will end it, for pages and notices to show."""
    campaign = schedule.campaign
    if not campaign.by_nights_now:
        return
    if schedule.is_open:
        ended, due = _open_battles(campaign), schedule.closes_at
    else:
        ended = campaign.waiting.filter(kind=SheetDecision.kind)
        due = schedule.pairs_at if schedule.present else schedule.calendar.last_sheets_due
    others = campaign.waiting.exclude(pk__in=ended).exclude(deadline=None)
    others.update(deadline=None, reminded=False)
    changed = ended.exclude(deadline=due).update(deadline=due)
    if changed and not schedule.is_open:
        # Pages that were drawn just after the move say that the sheets have no deadline.
        Calendar.objects.filter(campaign=campaign).update(changes=F("changes") + 1)
