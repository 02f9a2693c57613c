"""The words for each matter that a player or GM is told of."""

from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from campaign.chronicle import sentences
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.state.army import Status
from campaign.engine.state.attack import Stage
from campaign.engine.state.loan import LoanStatus
from campaign.engine.steps.deployment import obstacle
from campaign.journal import asked, store
from campaign.journal.waits import Wait, people_of, wait_of
from campaign.models import Appointment, Army, Attack, By, Deadlines, Matter, Member, Notice, Topic
from campaign.nights import wait_wording

from .chat_markup import gms, link, moment, named
from .discord import escape
from .message import NOTHING, Letter, Message


def _wait(notice: Notice) -> Message:
    campaign, about_deadline = notice.campaign, notice.matter == Matter.DEADLINE
    wait = wait_of(campaign, notice.number)
    if wait is None or wait.row.postponed or (about_deadline and not wait.row.deadline):
        return NOTHING
    row = wait.row
    if row.overdue:
        return _overdue(wait)
    if wait_wording.has_words_for(wait):
        return wait_wording.message(wait, notice)
    consequence = wait.consequence(Deadlines.of(campaign))
    if about_deadline:
        topic, subject = Topic.DEADLINES, "Reminder" if row.reminded else "A new deadline"
    elif wait.decision.on_map or isinstance(wait.decision, SheetDecision):
        topic, subject = Topic.MOVES, "Your move"
    else:
        topic, subject = Topic.BATTLES, "Waiting on you"
    text = f"{campaign.name} is waiting for {wait.who} to {wait.task}."
    text += f" If the deadline passes first, {consequence}." if row.deadline else ""
    if isinstance(wait.decision, SheetDecision):
        text += "\n\nYour sheet is already filled in with suggestions, so one tap hands it in."
    when = ("Deadline", row.deadline)
    letter = Letter(wait.people, topic, f"{subject}: {wait.task}", text, wait.path, when)

    who = named(wait.players, notice.caused_by) or gms(campaign, notice.caused_by)
    line = f"{'Reminder for' if row.reminded else 'Waiting on'} {who} to {escape(wait.brief_task)}"
    line += f", by {moment(row.deadline)}" if row.deadline else ""
    line += f", or else {consequence}" if row.reminded else ""
    return Message(letter, [f"{line}: {link(wait.path)}"])


def _overdue(wait: Wait) -> Message:
    campaign, battle = wait.campaign, wait.row.attack
    letter = Letter(
        wait.everyone.gms() + wait.people,
        Topic.DEADLINES,
        f"Battle {battle} is overdue, and goes to the GM",
        f"The deadline passed for {wait.who} to {wait.task}. The GM may extend the deadline, or "
        "postpone, void or settle the battle. Until then the battle can still be reported.",
        wait.path,
    )
    line = f"Waiting on {gms(campaign)} to rule on battle {battle}: {link(wait.path)}"
    return Message(letter, [line])


def _missed(notice: Notice) -> Message:
    campaign, facts = notice.campaign, notice.facts
    entries = campaign.entries.filter(number__in=facts["entries"], undone=False)
    if not entries:
        return NOTHING
    done = "\n".join(told.text for told in sentences.tell(campaign, entries))
    people = people_of(campaign, campaign.armies.filter(number__in=facts["seats"]))
    people += campaign.people.playing(facts.get("people", []))  # such as a stand-in
    subject = f"You missed the deadline to {facts['task']}"
    when = ("This happened on", entries[0].at)
    return Message(Letter(people, Topic.DEADLINES, subject, done, facts["path"], when))


def _dispute(notice: Notice) -> Message:
    """For the side that did not act: the report was disputed, or was changed in answer."""
    campaign = notice.campaign
    entry = campaign.entries.get(number=notice.facts["entry"])
    battle = campaign.attacks.get(number=notice.number)
    if entry.undone or battle.stage != Stage.DISPUTED:
        return NOTHING
    sides = _at_table(battle)
    other, acted = sorted(sides, key=lambda side: side.number == entry.army_number)
    in_person = campaign.names_players and entry.by == By.PLAYER
    who = entry.member.name if in_person and entry.member else acted.name
    which, path = f"battle {battle.number}, {battle.played_for}", battle.get_absolute_url()
    if any(event["kind"] == "reported" for event in entry.events):
        words = f"{who} proposed another result for the disputed {which}"
        text = f"{words}.\n\nAccept the new result, or leave the GM to settle the battle."
    else:
        words = f"{who} disputed your report of {which}"
        reason = f" Their reason: “{entry.note}”" if entry.note else ""
        text = f"{words}.{reason}\n\nPropose another result, or leave the GM to settle the battle."
    people = asked.at_table(campaign.people, battle, [other.number])
    return Message(
        Letter(people, Topic.BATTLES, words, text, path),
        [f"{named({other: sides[other]}, notice.caused_by)}: {escape(words)}. {link(path)}"],
    )


def _at_table(battle: Attack) -> dict[Army, list[Member]]:
    campaign = battle.campaign
    armies = campaign.armies.filter(number__in=[battle.attacker, battle.defender])
    return {army: campaign.people.at_table(battle, army.number) for army in armies}


def _no_room(notice: Notice) -> Message:
    campaign = notice.campaign
    joiner = campaign.armies.get(number=notice.number)
    why = obstacle(store.load(campaign))
    if campaign.ended or joiner.status != Status.JOINING or not why:
        return NOTHING
    people, subject = people_of(campaign, [None, joiner]), f"{joiner.name} could not deploy"
    return Message(Letter(people, Topic.MOVES, subject, why, campaign.get_absolute_url()))


def _loan(notice: Notice) -> Message:
    campaign = notice.campaign
    loan = campaign.loans.get(number=notice.number)
    lender, borrower = (campaign.armies.get(number=n) for n in (loan.lender, loan.borrower))
    if loan.undone or loan.status != LoanStatus.OFFERED or borrower.out or campaign.ended:
        return NOTHING
    path = reverse("allies", args=[campaign.slug])
    letter = Letter(
        asked.deciding(campaign.people, borrower.number),
        Topic.MOVES,
        f"{lender.name} offers you a loan",
        f"{lender.name} offers {borrower.name} one {campaign.terms.role(loan.choice)} choice, "
        "which lets you bring one more such unit to a battle.\n\nAccept or decline the loan here:",
        path,
    )
    who = named({borrower: campaign.people.deciders(borrower.number)}, notice.caused_by)
    return Message(letter, [f"{who} may accept or decline a loan: {link(path)}"])


def _appointment(notice: Notice) -> Message:
    campaign, by = notice.campaign, notice.caused_by
    battle = campaign.attacks.get(number=notice.number)
    appointment = Appointment.objects.filter(attack=battle).first()
    at = appointment.at if appointment else datetime.fromisoformat(notice.facts["at"])
    if battle.undone or battle.stage != Stage.DECLARED or at < timezone.now():
        return NOTHING
    sides = _at_table(battle)
    people = asked.at_table(campaign.people, battle, [army.number for army in sides])
    verb = "arranged" if appointment else "called off the date of"
    subject = f"{by.name if by else 'Someone'} {verb} battle {battle.number}, {battle.played_for}"
    where = f" Where: {appointment.place}" if appointment and appointment.place else ""
    path, when = battle.get_absolute_url(), ("When" if appointment else "It was to be", at)
    text = f"{subject}.{where}"
    return Message(
        Letter(people, Topic.BATTLES, subject, text, path, when),
        # The place may be someone's home, so it stays with the campaign's members.
        [f"{escape(subject)}: {named(sides, by)}, {moment(at)} {link(path)}"],
    )


def _written(notice: Notice) -> Message:
    """The rest of some long news, or a notice that was stored with its words."""
    facts = notice.facts
    if notice.user_id is None:
        return Message(lines=facts["lines"], picture=facts["picture"])
    people = list(notice.campaign.members.all())
    when = ("This was written on", notice.made)
    return Message(Letter(people, Topic(facts["topic"]), facts["subject"], facts["text"], "", when))


WORDINGS = {
    Matter.WAIT: _wait,
    Matter.DEADLINE: _wait,
    Matter.MISSED: _missed,
    Matter.DISPUTE: _dispute,
    Matter.NO_ROOM: _no_room,
    Matter.LOAN: _loan,
    Matter.APPOINTMENT: _appointment,
    Matter.WRITTEN: _written,
}
