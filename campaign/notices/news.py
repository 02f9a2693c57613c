"""The chronicle's entries, as the club's chat channel is told them."""

from django.urls import reverse

from campaign.chronicle import sentences
from campaign.journal import outbox, recipients
from campaign.models import Campaign, Entry, Matter, News, Notice, Webhook

from .chat_markup import link, plain
from .message import NOTHING, Message

MOST_ENTRIES = 40  # the most entries that are posted after an outage

_NOT_NEWS = {
    "cap-set",
    "boosted",
    "size-agreed",
    "mission-set",
    "mission-drawn",
    "mission-rolled",
    "objective-play-rolled",
    "initiative-rolled",
    "first-chosen",
    "seize-rolled",
    "sheet-handed-in",
}
# The call to the players says as much, and pings them.
_IN_A_CALL = {"battle-arranged", "table-given", "table-joined", "bye-given", "challenged"}


def catch_up(campaign: Campaign, hook: Webhook) -> None:
    """Put what has happened, and who is up, in the outbox. Needs the campaign's lock."""
    new = campaign.entries.filter(number__gt=hook.last_entry, undone=False)
    numbers = [entry.number for entry in new.defer("created", "changes") if _is_news(entry)]
    Notice.objects.bulk_create(
        Notice(campaign=campaign, matter=Matter.NEWS, number=number)
        for number in numbers[-MOST_ENTRIES - 1 :]
    )
    unsent = campaign.outbox.filter(matter__in=[Matter.NEWS, Matter.GAP]).order_by("-pk")
    if too_old := list(unsent[MOST_ENTRIES:]):
        outbox.rows(too_old[:1]).update(matter=Matter.GAP)
        outbox.rows(too_old[1:]).delete()
    recipients.call_in_channel(
        campaign, list(campaign.waiting.filter(number__gt=hook.last_waiting))
    )
    hook.last_entry, hook.last_waiting = campaign.last_entry, campaign.last_waiting
    hook.save(update_fields=["last_entry", "last_waiting"])


def _is_news(entry: Entry) -> bool:
    if not entry.events:
        return bool(entry.note)
    return any(event["kind"] not in _NOT_NEWS | _IN_A_CALL for event in entry.events)


def _news(notice: Notice) -> Message:
    campaign = notice.campaign
    entry = campaign.entries.defer("created", "changes").get(number=notice.number)
    if entry.undone or not _is_news(entry):
        return NOTHING
    lines = [line for told in sentences.tell(campaign, [entry]) for line in plain(told.text)]
    if News.objects.filter(entry=entry).exists():  # The entry has only the headline.
        lines.append(f"Read the news: {link(reverse('news', args=[campaign.slug]))}")
    heading = _picture_after(entry)
    picture = (entry.number, f"{campaign.name} · {heading}") if heading else None
    return Message(lines=lines, picture=picture)


def _picture_after(entry: Entry) -> str:
    """The heading of the map to post if the entry ended a turn, an appraisal or the deployment."""
    kinds = {event["kind"] for event in entry.events}
    if "ended" in kinds:
        return "the final map"
    if not kinds & {"turn-began", "appraisal-began"}:
        return ""
    if entry.appraisal:
        return f"after appraisal {entry.appraisal}"
    return f"after turn {entry.turn}" if entry.turn else "as the war begins"


def _gap(notice: Notice) -> Message:
    chronicle = link(reverse("chronicle", args=[notice.campaign.slug]))
    return Message(lines=[f"The chronicle has what came before: {chronicle}"])


WORDINGS = {Matter.NEWS: _news, Matter.GAP: _gap}
