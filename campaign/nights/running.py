"""Pairing, closing, holding open and pausing: what the clock does, and a GM may do by hand."""

from django.db import transaction

from campaign import journal
from campaign.engine import Refused
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.nights.pairing import Pair
from campaign.engine.sheets.step import CloseSheets
from campaign.journal.entries import Actor
from campaign.models import Campaign, Member

from .attendance import night_at_hand, roll
from .schedule import Schedule


@transaction.atomic
def pair_now(campaign: Campaign, actor: Actor, turn: int) -> None:
    """Carry out any order sheets, then pair those who are coming and have no table.

    From then on each answer pairs at once, so this counts even if nobody is coming yet.
    """
    journal.lock(campaign)
    night_at_hand(Schedule(campaign), turn)
    if not campaign.started:
        raise Refused("not-started", "Start the campaign first.", "2.1")
    if campaign.collecting_sheets:
        journal.perform(campaign, actor, CloseSheets())
    schedule = Schedule(campaign)
    if not schedule.is_open:  # The appraisal ended the campaign, or its club nights.
        return
    coming = [member.number for member in roll(schedule).coming]
    try:
        journal.perform(campaign, actor, Pair(coming, schedule.calendar.tables))
    except Refused:
        if schedule.paired:
            raise
    if not schedule.paired:
        night = schedule.night(turn)
        night.paired_entry = campaign.last_entry
        schedule.save(night)


@transaction.atomic
def close_now(campaign: Campaign, actor: Actor, turn: int) -> None:
    journal.lock(campaign)
    night_at_hand(Schedule(campaign), turn)
    journal.perform(campaign, actor, CloseTurn())


def hold(campaign: Campaign, gm: Member, turn: int, held: bool) -> None:
    """Keep the turn open past its time, or hand it back to the clock."""
    note = f"Turn {turn} is held open." if held else f"Turn {turn} is no longer held open."
    with journal.editing(campaign, gm, note):
        schedule = Schedule(campaign)
        night = night_at_hand(schedule, turn)
        if night.held == held:
            state = "already" if held else "not"
            raise Refused("no-change", f"Turn {turn} is {state} held open.")
        night.held, night.warned, night.put_off_to = held, False, None
        schedule.save(night)


def set_paused(campaign: Campaign, gm: Member, paused: bool) -> None:
    with journal.editing(
        campaign, gm, f"The calendar is {'paused' if paused else 'running again'}."
    ):
        schedule = Schedule(campaign)
        if schedule.calendar.paused == paused:
            state = "paused" if paused else "running"
            raise Refused("no-change", f"The calendar is already {state}.")
        schedule.calendar.paused = paused
        start_afresh(schedule)


def start_afresh(schedule: Schedule) -> None:
    """Forget the notices given, so that the clock gives them again before it acts."""
    calendar = schedule.calendar
    calendar.last_sheets_due, calendar.last_sheets_reminded = None, False
    schedule.save()
    nights = calendar.nights.filter(turn__gte=schedule.turn)
    nights.update(notice_given=None, reminded=False, warned=False, put_off_to=None)
