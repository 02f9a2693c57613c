"""Who is told what. Each of these writes to the outbox, in the caller's transaction."""

from collections.abc import Iterable, Mapping

from django.urls import reverse

from campaign import sentences
from campaign.engine.events import Event
from campaign.engine.factions import Role
from campaign.models import (
    Appointment,
    Campaign,
    Deadlines,
    Entry,
    Member,
    Player,
    Topic,
    Waiting,
    Webhook,
)

from . import channel, mail
from .discord import escape
from .waits import Wait, waits


def _people(campaign: Campaign, players: Iterable[Player | None]) -> list[Member]:
    """Those who play these seats: the GMs for a seat that nobody holds, and for None."""
    people: list[Member] = []
    for player in players:
        if player and player.out:
            continue
        if player and player.member and player.member.user_id:
            people.append(player.member)
        else:
            people += campaign.members.filter(is_gm=True)
    return list(dict.fromkeys(people))


def _mail_about(wait: Wait, topic: Topic, subject: str, more: str = "") -> None:
    mail.queue(
        wait.campaign,
        _people(wait.campaign, wait.players or [None]),
        topic,
        f"{subject}: {wait.task}",
        f"{wait.campaign.name} is waiting on {wait.who} to {wait.task}.{more}",
        wait.path,
        when=("Deadline", wait.row.deadline),
        waiting=wait.row.number,
    )


def new_waits(campaign: Campaign) -> None:
    """Needs the campaign's lock."""
    rows = campaign.waiting.filter(to_mail=True)
    for wait in waits(campaign, rows):
        if wait.kind.on_map:
            _mail_about(wait, Topic.MOVES, "Your move")
        else:
            _mail_about(wait, Topic.BATTLES, "Waiting on you")
    rows.update(to_mail=False)


def time_started(campaign: Campaign, rows: list[Waiting], deadlines: Deadlines) -> None:
    """For those who were told of their wait before it had this deadline. Needs the lock."""
    timed = waits(campaign, [row for row in rows if row.deadline])
    for wait in timed:
        if not any(row.to_mail for row in wait.rows):
            consequence = f" At the deadline {wait.consequence(deadlines)}."
            _mail_about(wait, Topic.DEADLINES, "A new deadline", consequence)
    if timed and (hook := Webhook.objects.filter(campaign=campaign, stopped="").first()):
        channel.catch_up(campaign)
        told = [wait for wait in timed if wait.row.number <= hook.last_waiting]
        channel.queue(campaign, [channel.call("Waiting on", wait) for wait in told])


def remind(wait: Wait, deadlines: Deadlines) -> None:
    consequence = wait.consequence(deadlines)
    _mail_about(wait, Topic.DEADLINES, "Reminder", f" At the deadline {consequence}.")
    if channel.is_connected(wait.campaign):
        channel.queue(
            wait.campaign, [channel.call("Reminder for", wait, f", or else {consequence}")]
        )


def deadline_passed(wait: Wait, entries: list[Entry]) -> None:
    done = "\n".join(told.text for told in sentences.tell(wait.campaign, entries))
    people = _people(wait.campaign, wait.players)
    subject = f"The deadline passed to {wait.task}"
    mail.queue(wait.campaign, people, Topic.DEADLINES, subject, done, wait.path)


def gone_to_gm(wait: Wait) -> None:
    campaign = wait.campaign
    mail.queue(
        campaign,
        _people(campaign, [None, *wait.players]),
        Topic.DEADLINES,
        f"Battle {wait.row.attack} is overdue, and goes to the GM",
        f"The deadline passed for {wait.who} to {wait.task}. The GM may extend it, or postpone, "
        "void or settle the battle. Until then it can still be reported.",
        wait.path,
        waiting=wait.row.number,
    )
    if channel.is_connected(campaign):
        channel.catch_up(campaign)
        who, link = channel.gms(campaign), channel.link(wait.path)
        channel.queue(campaign, [f"Waiting on {who} to rule on battle {wait.row.attack}: {link}"])


def loan_offered(campaign: Campaign, seats: Mapping[int, Player], event: Event) -> None:
    lender, borrower = seats[event["lender"]], seats[event["borrower"]]
    choice = Role(event["choice"]).label
    mail.queue(
        campaign,
        _people(campaign, [borrower]),
        Topic.MOVES,
        f"{lender.name} offers you a loan",
        f"{lender.name} offers {borrower.name} one {choice} choice. Accept or decline it here:",
        reverse("allies", args=[campaign.slug]),
    )


def arranged(appointment: Appointment, by: Member, *, called_off: bool = False) -> None:
    battle = appointment.attack
    campaign, path = battle.campaign, battle.get_absolute_url()
    sides = campaign.players.filter(number__in=[battle.attacker, battle.defender])
    verb = "called off the date of" if called_off else "arranged"
    subject = f"{by.name} {verb} battle {battle.number}, for {battle.hex}"
    where = f" Where: {appointment.place}" if appointment.place and not called_off else ""
    when = ("It was to be" if called_off else "When", appointment.at)
    others = [person for person in _people(campaign, sides) if person != by]
    mail.queue(campaign, others, Topic.BATTLES, subject, f"{subject}.{where}", path, when=when)
    if channel.is_connected(campaign):
        # The place may be someone's home, so it stays with the campaign's members.
        who = channel.named(sides)
        line = f"{escape(subject)}: {who}, {channel.moment(appointment.at)}"
        channel.queue(campaign, [f"{line} {channel.link(path)}"])
