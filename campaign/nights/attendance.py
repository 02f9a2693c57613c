"""Who is coming to the present night (12.3)."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign import journal
from campaign.engine import Refused
from campaign.engine.nights.pairing import NoShow, Pair, table_of
from campaign.engine.state.attack import Stage
from campaign.journal import store
from campaign.models import Attendance, By, Campaign, Member, Night

from .schedule import Schedule


@dataclass(frozen=True)
class Roll:
    coming: list[Member]
    absent: list[Member]
    silent: list[Member]

    @property
    def everyone(self) -> list[Member]:
        return sorted(self.coming + self.absent + self.silent, key=lambda m: m.name.casefold())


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
    campaign, night = schedule.campaign, schedule.present
    if not campaign.has_nights:
        raise Refused("not-by-nights", "This campaign is not being played by club nights.", "12.1")
    if night and night.turn < turn:
        why = f"The current club night is that of turn {night.turn}, so nothing was changed."
        raise Refused("other-night", why, "12.1")
    if night is None or night.turn != turn:
        raise Refused("other-night", "That club night is over, so nothing was changed.", "12.1")
    return night


def say(campaign: Campaign, actor: Member, member: Member, turn: int, coming: bool) -> None:
    record(campaign, actor, turn, {member: coming})


@transaction.atomic
def record(campaign: Campaign, actor: Member, turn: int, answers: Mapping[Member, bool]) -> None:
    """Record answers. After the pairing, they also find or give up those players' tables."""
    own = set(answers) == {actor}
    if not own and not actor.is_gm:
        raise PermissionDenied("Only a GM may answer for another player.")
    schedule = _open_to(campaign, actor, turn)
    _write(schedule, By.CALENDAR if own else actor, answers)


@transaction.atomic
def say_missing(campaign: Campaign, actor: Member, member: Member, turn: int) -> None:
    """Once the night has begun, a player may say that someone at their table has not come."""
    schedule = _open_to(campaign, actor, turn)
    table = table_of(store.load(campaign), member.number)
    if table is None or actor.number not in table.players:
        why = f"You have no game to play with {member.name} now, so nothing was changed."
        raise Refused("no-table", why, "12.3")
    if schedule.is_ahead:
        why = f"The night has not begun, so {member.name} may yet come."
        raise Refused("too-early", why, "12.3")
    reason = f"{actor.name} said that {member.name} had not come."
    _write(schedule, By.CALENDAR, {member: False}, reason)


def _open_to(campaign: Campaign, actor: Member, turn: int) -> Schedule:
    journal.lock(campaign)
    schedule = Schedule(campaign)
    night_at_hand(schedule, turn)
    if schedule.is_over and not actor.is_gm:
        raise Refused("other-night", "That club night is over, so nothing was changed.", "12.1")
    return schedule


def _write(
    schedule: Schedule, actor: Member | By, answers: Mapping[Member, bool], reason: str = ""
) -> None:
    """All the answers come before any pairing, so that those who arrive together can meet."""
    for member, coming in answers.items():
        if not plays(member):
            raise Refused("not-a-player", f"{member.name} has no army in play.", "12.3")
        member.attendance.update_or_create(turn=schedule.turn, defaults={"coming": coming})
    schedule.save()
    if schedule.paired:
        absent = [member for member, coming in answers.items() if not coming]
        pair_again(schedule, actor, absent, reason)


def pair_again(
    schedule: Schedule, actor: Member | By, absent: Iterable[Member] = (), reason: str = ""
) -> None:
    """Take the absent off their tables, and pair whoever is left without a game."""
    people, tables = _wanting_a_game(schedule), schedule.calendar.tables
    no_shows = [NoShow(member.number, people, tables) for member in absent]
    for command in (*no_shows, Pair(people, tables)):
        with suppress(Refused):  # They had no table to give up, or everyone has one.
            journal.perform(schedule.campaign, actor, command, reason=reason)


def _wanting_a_game(schedule: Schedule) -> list[int]:
    """Those who are coming, unless they and their opponents have carried their battle over."""
    coming = {member.number for member in roll(schedule).coming}
    unplayed = schedule.campaign.attacks.filter(stage=Stage.DECLARED, undone=False)
    put_off = {
        person
        for battle in unplayed.filter(due_turn__gt=schedule.turn)
        if coming.intersection(battle.attackers) and coming.intersection(battle.defenders)
        for person in battle.attackers + battle.defenders
    }
    return sorted(coming - put_off)
