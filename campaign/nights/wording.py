"""The words of the notices about club nights."""

from django.conf import settings
from django.urls import reverse

from campaign.engine.sheets.step import SheetDecision
from campaign.models import Matter, Notice, Topic
from campaign.notices.chat_markup import called, link, moment
from campaign.notices.message import NOTHING, Letter, Message

from . import asking, words
from .attendance import roll
from .schedule import Schedule

MOST_NAMED = 20  # in one chat post


def _night(notice: Notice) -> Message:
    schedule = Schedule(notice.campaign)
    night = schedule.present
    if night is None or night.turn != notice.number or night.day is None or schedule.is_over:
        return NOTHING
    if notice.user_id is None:
        return _for_the_channel(schedule, notice.facts.get("again", False))
    member = notice.campaign.members.filter(user=notice.user_id).first()
    question = member and asking.question_for(member, schedule)
    if not question or (question.answer is not None and "was" not in notice.facts):
        return NOTHING
    return Message(_letter(question, notice.facts.get("was"), notice.facts.get("again", False)))


def _letter(question: asking.Question, was: str | None, again: bool) -> Letter:
    member, schedule, night = question.member, question.schedule, question.night
    place = f" Where: {schedule.calendar.place}" if schedule.calendar.place else ""
    if was:
        subject = f"The club night has moved to {question.when}"
        text = f"The club night of {was} has moved to {question.when}.{place}"
    else:
        subject = f"{'Reminder: are' if again else 'Are'} you coming on {words.day_of(night)}?"
        text = f"The next club night is on {question.when}.{place}"
    if question.answer:
        text += "\n\nYou are still expected, unless you say that you can’t come."
    address = settings.SITE_URL + asking.address_for(member, night.turn)
    text += f"\n\nI’m coming:\n{address}?say=yes\n\nI can’t come:\n{address}?say=no"
    text += "\n\nThese links answer for you without signing in, so do not forward this mail."
    if member.campaign.waiting.filter(kind=SheetDecision.kind, army=member.army).exists():
        text += " Your army’s order sheet is also due before opponents are paired."
    when = ("Opponents are paired on", schedule.pairs_at)
    return Letter([member], Topic.BATTLES, subject, text, when=when)


def _for_the_channel(schedule: Schedule, again: bool) -> Message:
    night, silent = schedule.night(schedule.turn), roll(schedule).silent
    if not silent or not night.starts:
        return NOTHING
    path = schedule.campaign.get_absolute_url()
    by = f", by {moment(schedule.pairs_at)}" if schedule.pairs_at else ""
    lines = [
        f"The club night of turn {night.turn} is on {moment(night.starts)}. "
        f"Say whether you are coming{by}: {link(path)}"
    ]
    if again:
        more = f", with {len(silent) - MOST_NAMED} more" if len(silent) > MOST_NAMED else ""
        lines.append(f"Yet to answer: {called(silent[:MOST_NAMED])}{more}.")
    return Message(lines=lines)


def _stalled(notice: Notice) -> Message:
    campaign, schedule = notice.campaign, Schedule(notice.campaign)
    night, why = schedule.present, notice.facts["why"]
    if night is None:
        return NOTHING
    if why == "moved":
        subject = f"Turn {night.turn} has moved to {words.day_of(night)}"
        text = (
            f"A club night went by before turn {night.turn} could be paired. So that no turn is "
            f"lost, that turn is now on {words.when(night)}, and the season ends later. To end it "
            "sooner, remove a night from the calendar."
        )
    elif why == "held" and night.held and schedule.next:
        subject = f"Turn {night.turn} is still held open"
        text = (
            f"Nobody will be asked or paired for {words.named(schedule.next)} until you close "
            f"turn {night.turn}. If that night goes by, the later turns each move back one night."
        )
    elif why == "rewound" and schedule.calendar.paused:
        subject = "The calendar is paused after your rewind"
        text = (
            f"The campaign went back to turn {night.turn}, whose night is past. Nothing will be "
            "paired or closed by itself until you resume the calendar."
        )
    else:
        return NOTHING
    path = reverse("calendar", args=[campaign.slug])
    return Message(Letter(campaign.people.gms(), Topic.DEADLINES, subject, text, path))


WORDINGS = {Matter.NIGHT: _night, Matter.STALLED: _stalled}
