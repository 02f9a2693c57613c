"""Who is coming to the present night (12.3)."""

from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign import journal
from campaign.engine import Refused
from campaign.engine.nights.pairing import NoShow, Pair
from campaign.models import Attendance, By, Campaign, Member, Night

from .schedule import Schedule


@dataclass(frozen=True)
class Roll:
    coming: list[Member]
    absent: list[Member]
    silent: list[Member]


def plays(member: Member) -> bool:
    return member.army is not None and not member.army.out


def roll(schedule: Schedule) -> Roll:
    """Every player, by their answer for the present night."""
    campaign = schedule.campaign
    given = Attendance.objects.filter(member__campaign=campaign, turn=schedule.turn)
    answers = dict(given.values_list("member", "coming"))
    players = [member for member in campaign.members.select_related("army") if plays(member)]
    return Roll(
        *([p for p in players if answers.get(p.pk) is said] for said in (True, False, None))
    )


def answer_of(member: Member, turn: int) -> bool | None:
    return member.attendance.filter(turn=turn).values_list("coming", flat=True).first()


def night_at_hand(schedule: Schedule, turn: int) -> Night:
    """Forms name their turn, so that one from an earlier week does nothing."""
    if (night := schedule.present) is None or night.turn != turn:
        raise Refused("other-night", "That club night is over, so nothing was changed.", "12.1")
    return night


@transaction.atomic
def say(campaign: Campaign, actor: Member, member: Member, turn: int, coming: bool) -> None:
    """Record an answer. After the pairing, it also finds or gives up the player's table."""
    if actor != member and not actor.is_gm:
        raise PermissionDenied("Only a GM may answer for another player.")
    journal.lock(campaign)
    schedule = Schedule(campaign)
    night_at_hand(schedule, turn)
    if not plays(member):
        raise Refused("not-a-player", f"{member.name} has no army in play.", "12.3")
    if schedule.is_over and not actor.is_gm:
        raise Refused("other-night", "That club night is over, so nothing was changed.", "12.1")
    Attendance.objects.update_or_create(member=member, turn=turn, defaults={"coming": coming})
    schedule.save()
    if schedule.paired:
        people, tables = [each.number for each in roll(schedule).coming], schedule.calendar.tables
        command = Pair(people, tables) if coming else NoShow(member.number, people, tables)
        with suppress(Refused):  # They have a table already, or had none to give up.
            journal.perform(campaign, actor if actor != member else By.CALENDAR, command)
