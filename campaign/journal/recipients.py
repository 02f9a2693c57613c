"""Who is to be told of what. Each of these needs the campaign's lock, and writes to the outbox."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign.engine.state.attack import Stage
from campaign.engine.state.loan import LoanStatus
from campaign.models import Appointment, Attack, Campaign, Entry, Matter, Member, Waiting
from campaign.models.people import People

from . import asked, outbox
from .waits import Wait, people_of, waits

# The mail to a player who brought on their own move waits, as they may be about to make it.
TIME_TO_NOTICE = timedelta(minutes=15)


def _tell(
    campaign: Campaign,
    people: list[Member],
    matter: Matter,
    number: int,
    by: Member | None = None,
    **fields: Any,
) -> None:
    outbox.add_letter(campaign, people, matter, number, by, **fields)
    outbox.add_post(campaign, matter, number, by, **fields)


def _both_sides(campaign: Campaign, battle: Attack) -> list[Member]:
    return asked.at_table(People(campaign), battle, [battle.attacker, battle.defender])


def mail_new_waits(campaign: Campaign) -> None:
    for wait in waits(campaign, campaign.waiting.all()):
        for person in wait.people_for(row for row in wait.rows if row.to_mail):
            delay = TIME_TO_NOTICE if person.pk == wait.row.caused_by_id else timedelta()
            due = timezone.now() + delay
            outbox.add_letter(campaign, [person], Matter.WAIT, wait.row.number, due=due)
    campaign.waiting.update(to_mail=False)


def call_in_channel(campaign: Campaign, rows: list[Waiting]) -> None:
    for wait in waits(campaign, rows):
        outbox.add_post(campaign, Matter.WAIT, wait.row.number, wait.row.caused_by)


def who_is_asked(campaign: Campaign) -> dict[tuple[Matter, int], list[Member]]:
    """For each pending decision and each offer of a loan, the people who can answer it."""
    pending = waits(campaign, campaign.waiting.all())
    who = {(Matter.WAIT, wait.row.number): wait.people for wait in pending}
    for loan in campaign.loans.filter(status=LoanStatus.OFFERED, undone=False):
        who[Matter.LOAN, loan.number] = asked.deciding(People(campaign), loan.borrower)
    return who


def people_changed(
    campaign: Campaign, before: dict[tuple[Matter, int], list[Member]], by: Member | None
) -> None:
    """Tell an army's new holder, or a new GM, what was already waiting for an answer."""
    if not before:
        return
    # A player who comes in by an invite has yet to learn what the army owes.
    gm = by if by and by.is_gm else None
    for about, people in who_is_asked(campaign).items():
        new = [person for person in people if person not in before.get(about, people)]
        outbox.add_letter(campaign, new, *about, gm)
        if any(person != gm for person in new):
            outbox.add_post(campaign, *about, gm)


def happened(campaign: Campaign, entry: Entry, by: Member | None) -> None:
    for event in entry.events:
        if event["kind"] == "loan-offered":
            people = asked.deciding(People(campaign), event["borrower"])
            _tell(campaign, people, Matter.LOAN, event["loan"], by)
        elif event["kind"] == "players-named":
            _tell_those_named(campaign, event["attack"], event["people"], by)
        elif event["kind"] == "disputed" or (event["kind"] == "reported" and event["amended"]):
            _tell_of_dispute(campaign, entry, by)
        elif event["kind"] == "no-room":
            people = people_of(campaign, [None, campaign.armies.get(number=event["player"])])
            outbox.add_letter(campaign, people, Matter.NO_ROOM, event["player"])


def _tell_those_named(
    campaign: Campaign, battle: int, numbers: list[int], by: Member | None
) -> None:
    """The battle's wait is not new, so nothing else would tell them that it is now theirs."""
    for wait in waits(campaign, campaign.waiting.filter(attack=battle)):
        people = [person for person in wait.people if person.number in numbers]
        outbox.add_letter(campaign, people, Matter.WAIT, wait.row.number, by)


def _tell_of_dispute(campaign: Campaign, entry: Entry, by: Member | None) -> None:
    """Tell both sides directly: the battle now waits on the GM, so neither is asked anything."""
    battle = campaign.attacks.get(number=entry.attack or 0)
    if battle.stage == Stage.DISPUTED:
        people = _both_sides(campaign, battle)
        _tell(campaign, people, Matter.DISPUTE, battle.number, by, facts={"entry": entry.number})


def deadlines_changed(campaign: Campaign, rows: list[Waiting], by: Member | None = None) -> None:
    for wait in waits(campaign, [row for row in rows if row.deadline]):
        _tell(campaign, wait.people, Matter.DEADLINE, wait.row.number, by)


def remind(wait: Wait) -> None:
    _tell(wait.campaign, wait.people, Matter.DEADLINE, wait.row.number)


def gone_to_gm(wait: Wait) -> None:
    _tell(wait.campaign, wait.everyone.gms() + wait.people, Matter.DEADLINE, wait.row.number)


def deadline_passed(wait: Wait, entries: list[Entry]) -> None:
    facts = {
        "task": wait.task,
        "path": wait.path,
        "seats": [army.number for army in wait.armies],
        "people": [person.number for players in wait.players.values() for person in players],
        "entries": [entry.number for entry in entries],
    }
    outbox.add_letter(wait.campaign, wait.people, Matter.MISSED, entries[0].number, facts=facts)


def arranged(appointment: Appointment, by: Member) -> None:
    """Tell both sides that an appointment was made or changed, or is about to be called off."""
    battle, facts = appointment.attack, {"at": appointment.at.isoformat()}
    campaign = battle.campaign
    people = _both_sides(campaign, battle)
    _tell(campaign, people, Matter.APPOINTMENT, battle.number, by, facts=facts)
