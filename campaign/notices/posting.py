"""Sending chat posts from the outbox, in order for each campaign."""

from django.utils import timezone

from campaign import history, store
from campaign.maps.pictures import as_png
from campaign.maps.svg import draw
from campaign.models import Campaign, Notice, Webhook

from . import discord, outbox

MOST_AT_ONCE = 5  # to one channel


def send_due() -> None:
    posts = Notice.objects.filter(user=None, due__isnull=False)
    due = posts.filter(due__lte=timezone.now()).order_by().values("campaign")
    hooks = Webhook.objects.filter(campaign__in=due, stopped="", busy_until__lte=timezone.now())
    for hook in hooks.select_related("campaign"):
        for notice in posts.filter(campaign=hook.campaign)[:MOST_AT_ONCE]:
            if not (outbox.take(notice) and _send(hook, notice)):
                break


def _send(hook: Webhook, notice: Notice) -> bool:
    png = None
    # An attempt that left no trouble behind crashed, perhaps in drawing: send the words alone.
    if notice.picture and (notice.attempts == 1 or notice.trouble):
        png = _picture(hook.campaign, notice.heading, notice.picture)
    try:
        _post(hook, notice.text, notice.pings, png)
    except discord.Failure as failure:
        if failure.retry:
            outbox.retry(notice, failure.why, failure.rest)
        else:
            outbox.give_up(notice, failure.why)
        return False
    notice.delete()
    return True


def send_test(hook: Webhook) -> None:
    """At once, so that the GM sees the answer. Success starts a stopped webhook again."""
    if hook.busy_until > timezone.now():
        raise discord.Failure("The chat service asked for a pause. Try again a little later.")
    campaign = hook.campaign
    text = f"This is a test. News of **{discord.escape(campaign.name)}** will appear here."
    _post(hook, text, [], _picture(campaign, campaign.name))
    if hook.stopped:
        connect(campaign, hook.address)
    campaign.outbox.filter(user=None, due__isnull=False).exclude(trouble="").update(
        due=timezone.now()
    )


def connect(campaign: Campaign, address: str) -> None:
    """The channel hears what happens from now on."""
    Webhook.objects.update_or_create(
        campaign=campaign,
        defaults={
            "address": address,
            "last_entry": campaign.last_entry,
            "last_waiting": campaign.last_waiting,
            "busy_until": timezone.now(),
            "stopped": "",
        },
    )
    campaign.outbox.filter(user=None).delete()


def disconnect(campaign: Campaign) -> None:
    Webhook.objects.filter(campaign=campaign).delete()
    campaign.outbox.filter(user=None).delete()


def _post(hook: Webhook, text: str, pings: list[str], png: bytes | None) -> None:
    # The GM may have given another address meanwhile.
    row = Webhook.objects.filter(pk=hook.pk, address=hook.address)
    try:
        discord.post(hook.address, text, pings, png)
    except discord.Failure as failure:
        if failure.rest:
            row.update(busy_until=timezone.now() + failure.rest)
        if failure.gone and row.update(stopped=failure.why):
            unsent = hook.campaign.outbox.filter(user=None, due__isnull=False)
            unsent.update(due=None, trouble=failure.why)
        raise
    row.update(last_sent=timezone.now())


def _picture(campaign: Campaign, heading: str, entry: int | None = None) -> bytes:
    then = entry and history.state_at(campaign, entry)
    board = history.board_at(campaign, then) if then else store.load_board(campaign)
    players = list(campaign.players.all())
    drawing = draw(board, players, title=heading, confirmed_at=campaign.confirmed_at)
    return as_png(drawing, players, heading)
