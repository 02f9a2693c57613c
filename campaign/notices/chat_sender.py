"""Sending chat posts from the outbox, in order for each campaign."""

import logging

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from campaign import journal
from campaign.journal import history, outbox, store
from campaign.maps.drawing.pictures import as_png
from campaign.maps.drawing.svg import draw
from campaign.models import Campaign, Matter, Notice, Webhook

from . import chat_markup, discord, news, posts
from .failures import Failure
from .message import Wordings

log = logging.getLogger(__name__)

MOST_AT_ONCE = 5  # to one channel


def send_due(wordings: Wordings) -> None:
    behind = Q(last_entry__lt=F("campaign__last_entry")) | Q(
        last_waiting__lt=F("campaign__last_waiting")
    )
    due = Q(campaign__in=outbox.due().filter(user=None).values("campaign"))
    for hook in Webhook.objects.filter(behind | due, _ready()).select_related("campaign"):
        try:
            for _ in range(MOST_AT_ONCE):
                if not _send_next(hook.campaign, wordings):
                    break
        except Exception:  # One campaign's fault must not stop the rest.
            log.exception(
                "Posting failed for campaign %s, and will be tried again.", hook.campaign_id
            )


def _paused() -> Q:
    """Channels in a pause that the service asked for. An overlong pause came from a fast clock."""
    now = timezone.now()
    return Q(busy_until__gt=now, busy_until__lte=now + discord.LONGEST_REST)


def _ready() -> Q:
    """Channels that can take a post, which must not overtake one being sent or awaiting a retry."""
    held_up = Notice.objects.filter(outbox.not_yet_due(), user=None).values("campaign")
    return Q(stopped="") & ~_paused() & ~Q(campaign__in=held_up)


def _send_next(campaign: Campaign, wordings: Wordings) -> bool:
    """Send the channel's next post, and say whether another may be sent now."""
    with transaction.atomic():
        journal.lock(campaign)
        if (hook := Webhook.objects.filter(_ready(), campaign=campaign).first()) is None:
            return False
        news.catch_up(campaign, hook)
        notices = list(campaign.outbox.filter(user=None).exclude(due=None))
        if not outbox.take(notices):
            return False
    post = posts.fill(notices, wordings)
    outbox.rows(post.needless).delete()
    if not post.said:
        return False
    try:
        _post(hook, post.text, _picture_for(campaign, post))
    except Failure as failure:
        if failure.retry or failure.gone:
            outbox.retry(notices, failure.why, failure.rest)
            return False
        outbox.give_up(post.said, failure.why)
    else:
        if post.rest:
            facts = {"lines": post.rest.lines, "picture": post.rest.picture}
            outbox.rows(post.said).update(matter=Matter.WRITTEN, facts=facts)
        else:
            outbox.rows(post.said).delete()
    return bool(outbox.rows(notices).exclude(due=None).update(due=timezone.now(), attempts=0))


def _picture_for(campaign: Campaign, post: posts.Post) -> bytes | None:
    # An attempt that recorded no error crashed, perhaps while drawing, so send the words alone.
    if not post.picture or any(notice.attempts and not notice.trouble for notice in post.said):
        return None
    entry, heading = post.picture
    return _picture(campaign, heading, entry)


def send_test(hook: Webhook) -> None:
    """Post a test at once, so that the GM sees the answer. Success releases the held-up posts."""
    if Webhook.objects.filter(_paused(), pk=hook.pk).exists():
        raise Failure("The chat service asked for a pause. Try again a little later.")
    campaign = hook.campaign
    text = f"This is a test. News of **{discord.escape(campaign.name)}** will appear here."
    _post(hook, text, _picture(campaign, campaign.name))
    resume(campaign)


@transaction.atomic
def connect(campaign: Campaign, address: str) -> None:
    """Set the channel's address. Posts begin from now, or carry on from an earlier address."""
    journal.lock(campaign)
    start = {"address": address, "last_entry": campaign.last_entry, "last_waiting": 0}
    Webhook.objects.get_or_create(campaign=campaign, defaults=start)
    moved = Webhook.objects.filter(campaign=campaign).exclude(address=address)
    moved.update(address=address, busy_until=timezone.now(), last_sent=None)
    resume(campaign)


def resume(campaign: Campaign) -> None:
    Webhook.objects.filter(campaign=campaign).update(stopped="")
    outbox.try_again(campaign.outbox.filter(user=None))


@transaction.atomic
def disconnect(campaign: Campaign) -> None:
    journal.lock(campaign)
    Webhook.objects.filter(campaign=campaign).delete()
    campaign.outbox.filter(user=None).delete()


def _post(hook: Webhook, text: str, png: bytes | None) -> None:
    # The GM may have given another address meanwhile.
    row = Webhook.objects.filter(pk=hook.pk, address=hook.address)
    try:
        discord.post(hook.address, text, chat_markup.pinged_in(text), png)
    except Failure as failure:
        if failure.rest:
            row.update(busy_until=timezone.now() + failure.rest)
        if failure.gone:
            row.update(stopped=failure.why)
        raise
    row.update(last_sent=timezone.now())


def _picture(campaign: Campaign, heading: str, entry: int | None = None) -> bytes:
    then = entry and history.state_at(campaign, entry)
    board = history.board_at(campaign, then) if then else store.load_board(campaign)
    armies = list(campaign.armies.all())
    drawing = draw(board, armies, title=heading, confirmed_at=campaign.settings.confirmed_at)
    return as_png(drawing, armies, heading)
