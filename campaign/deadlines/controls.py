"""A GM changes, pauses or extends deadlines. Each makes an entry, so open pages refresh."""

from datetime import timedelta

from django.db import transaction

from campaign import journal
from campaign.engine import Refused
from campaign.engine.words import listed
from campaign.journal import recipients, timing
from campaign.models import Campaign, Deadlines, Member, Waiting

TIMES = {
    "map_minutes": "a map decision",
    "confirm_minutes": "answering a report",
    "battle_minutes": "a battle",
}


@transaction.atomic
def change(campaign: Campaign, gm: Member, minutes: dict[str, int | None], unplayed: str) -> None:
    """Set the times allowed. A changed time starts afresh, so it never catches anyone out."""
    with journal.editing(campaign, gm) as entry:
        before, deadlines = Deadlines.of(campaign), Deadlines.of(campaign)
        for column in TIMES:
            setattr(deadlines, column, minutes[column])
        deadlines.unplayed = unplayed
        deadlines.paused &= deadlines.any
        deadlines.save()
        rows = [
            row
            for row in campaign.waiting.all()
            if deadlines.time_for(row.decision) != before.time_for(row.decision)
        ]
        for row in rows:
            timing.start(row, deadlines)
        Waiting.objects.bulk_update(rows, Waiting.TIMING)
        entry.note = describe(deadlines)
    recipients.deadlines_changed(campaign, rows, gm)


def describe(deadlines: Deadlines) -> str:
    if not deadlines.any:
        return "Deadlines are off."
    times = listed(
        f"{timing.in_words(minutes)} for {what}"
        for column, what in TIMES.items()
        if (minutes := getattr(deadlines, column))
    )
    fate = "is void" if deadlines.unplayed == Deadlines.Unplayed.VOID else "goes to the GM"
    unplayed = f" A battle that is not reported in time {fate}." if deadlines.battle_minutes else ""
    return f"Deadlines are {times}.{unplayed}"


def _check_by_turns(campaign: Campaign) -> None:
    if campaign.by_nights_now:
        raise Refused("by-nights", "With club nights, the calendar sets every deadline.", "12.1")


@transaction.atomic
def set_paused(campaign: Campaign, gm: Member, paused: bool) -> None:
    with journal.editing(campaign, gm, f"Deadlines are {'paused' if paused else 'running again'}."):
        _check_by_turns(campaign)
        deadlines = Deadlines.of(campaign)
        if not deadlines.any:
            raise Refused("no-deadlines", "This campaign has no deadlines.")
        if deadlines.paused == paused:
            raise Refused(
                "no-change", f"Deadlines are already {'paused' if paused else 'running'}."
            )
        deadlines.paused = paused
        deadlines.save()
        rows = list(campaign.waiting.filter(overdue=False))
        for row in rows:
            timing.allow(row, deadlines, timing.left(row))
        Waiting.objects.bulk_update(rows, Waiting.TIMING)
    recipients.deadlines_changed(campaign, rows, gm)


@transaction.atomic
def extend(campaign: Campaign, gm: Member, minutes: int, waiting: int | None = None) -> None:
    """Extend every deadline, or one Waiting row's. The two sides of a battle share a deadline."""
    about = campaign.waiting.filter(number=waiting or 0).values_list("army_number", flat=True)
    with journal.editing(campaign, gm, about=list(filter(None, about))) as entry:
        _check_by_turns(campaign)
        deadlines, rows, whose = (
            Deadlines.of(campaign),
            list(campaign.waiting.all()),
            "Every deadline",
        )
        if waiting is not None:
            if (one := campaign.waiting.filter(number=waiting).first()) is None:
                raise Refused(
                    "already-answered",
                    "That decision has already been made, so nothing was extended.",
                )
            rows = one.group()
            whose = f"The deadline for {f'battle {one.attack}' if one.attack else one.army}"
        timed = [row for row in rows if timing.left(row) is not None]
        if not timed:
            raise Refused("no-deadlines", "There is no deadline to extend.")
        for row in timed:
            timing.extend(row, deadlines, timedelta(minutes=minutes))
        Waiting.objects.bulk_update(timed, Waiting.TIMING)
        entry.note = f"{whose} was extended by {timing.in_words(minutes)}."
    recipients.deadlines_changed(campaign, timed, gm)
