"""A campaign's nights as they stand: which is at hand, and when each thing is due (12.1)."""

from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from campaign.engine import Phase
from campaign.models import Calendar, Campaign, Night

REMINDER = timedelta(days=1)  # before the pairing
# Players who are asked late get this long to answer, unless the night is nearer than that.
USUAL_NOTICE = timedelta(hours=12)
LEAST_NOTICE = timedelta(minutes=30)
TIME_TO_TRAVEL = timedelta(hours=1)
# However late the GM has set the close, it leaves this long before the next night starts.
LEAST_BETWEEN = timedelta(hours=2)


class Schedule:
    """Read once, and never written by being read. Make another after any change."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.calendar = Calendar.of(campaign)
        rows = self.calendar.nights.all() if self.calendar.pk else []
        self._by_turn = {night.turn: night for night in rows}

    def night(self, turn: int) -> Night:
        """The turn's night. If it has no row, an unsaved one with no day."""
        return self._by_turn.setdefault(turn, Night(calendar=self.calendar, turn=turn))

    @property
    def nights(self) -> list[Night]:
        """All that have a day, past and to come."""
        return [night for _, night in sorted(self._by_turn.items()) if night.day]

    @property
    def is_open(self) -> bool:
        """Whether a night's turn is under way. Between nights, order sheets may be collected."""
        return self.campaign.by_nights_now and self.campaign.phase == Phase.TURN

    @property
    def turn(self) -> int:
        """The turn of the night that is open, or else the next turn that could be a night."""
        campaign = self.campaign
        if not campaign.started:
            return campaign.settings.first_turn
        return campaign.turn if self.is_open else campaign.turn + 1

    def will_be_played(self, turn: int) -> bool:
        campaign = self.campaign
        if self.is_open and turn == campaign.turn:
            return True
        last = campaign.settings.ends_after(campaign.final_turn) or turn
        return campaign.settings.by_nights and not campaign.ended and self.turn <= turn <= last

    @property
    def present(self) -> Night | None:
        """The night that players are asked about: the open one, or the next to open."""
        in_force = self.campaign.by_nights_now or not self.campaign.started
        return self.night(self.turn) if in_force and self.will_be_played(self.turn) else None

    @property
    def ahead(self) -> list[Night]:
        """The nights with a day whose turns have yet to close."""
        return [night for night in self.nights if self.will_be_played(night.turn)]

    @property
    def next(self) -> Night | None:
        """The night after the present one, if it has a day."""
        return next((night for night in self.ahead if night.turn == self.turn + 1), None)

    @cached_property
    def paired(self) -> bool:
        """Whether the present night has been paired."""
        entry = self.night(self.turn).paired_entry
        standing = self.campaign.entries.filter(number=entry or 0, undone=False)
        return self.is_open and entry is not None and standing.exists()

    @property
    def is_ahead(self) -> bool:
        """Whether the present night has a date, and has yet to begin."""
        starts = self.present.starts if self.present else None
        return starts is not None and timezone.now() < starts

    @property
    def is_over(self) -> bool:
        """Whether the present night's evening has gone by."""
        starts = self.present.starts if self.present else None
        return starts is not None and timezone.now() >= starts + Night.LENGTH

    @property
    def runs(self) -> bool:
        """Whether the clock is running the campaign."""
        in_play = self.campaign.by_nights_now and not self.campaign.ended
        return in_play and not self.calendar.paused

    @property
    def pairs_at(self) -> datetime | None:
        """When the clock will carry out any order sheets and pair the present night."""
        night = self.present
        if night is None or night.starts is None or self.paired or self.calendar.paused:
            return None
        planned = self.planned_pairing(night)
        if night.notice_given is None:
            return planned
        in_time = min(night.notice_given + USUAL_NOTICE, night.starts - TIME_TO_TRAVEL)
        return max(planned, in_time, night.notice_given + LEAST_NOTICE)

    @property
    def pairing_is_overdue(self) -> bool:
        return self.pairs_at is not None and self.pairs_at <= timezone.now()

    @property
    def closes_at(self) -> datetime | None:
        """When the clock will close the present night's turn."""
        night = self.present
        if night is None or night.day is None or night.held or self.calendar.paused:
            return None
        return night.put_off_to or self.planned_close(night)

    def planned_asking(self, night: Night) -> datetime:
        return self._before(night, timedelta(days=self.calendar.ask_days))

    def planned_pairing(self, night: Night) -> datetime:
        return self._before(night, timedelta(hours=self.calendar.pair_hours))

    def planned_close(self, night: Night) -> datetime:
        assert night.day and night.starts
        day = night.day + timedelta(days=self.calendar.close_days)
        closes = self.calendar.instant(datetime.combine(day, self.calendar.close_at))
        if (following := self._by_turn.get(night.turn + 1)) and following.starts:
            closes = min(closes, following.starts - LEAST_BETWEEN)
        return max(closes, night.starts + Night.LENGTH)

    def _before(self, night: Night, time: timedelta) -> datetime:
        assert night.day
        return self.calendar.instant(datetime.combine(night.day, night.at) - time)

    def save(self, night: Night | None = None) -> None:
        """Save the calendar and a night, and tell open pages and the clock. Needs the lock."""
        self.calendar.changes += 1
        self.calendar.alarm = timezone.now()
        self.calendar.save()
        if night:
            night.calendar = self.calendar
            night.save()
