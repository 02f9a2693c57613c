"""Sending push notices from the outbox."""

from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.text import Truncator

from campaign.journal import outbox
from campaign.models import Matter, Notice

from . import letters, push
from .failures import Failure
from .message import ABOUT_A_WAIT, Letter, Wordings

MOST_AT_ONCE = 100
# With these, a push fits in the 4,096 bytes that every service takes.
LONGEST_TITLE, LONGEST_TEXT = 120, 400


def send_due(wordings: Wordings) -> None:
    troubled: dict[str, Failure] = {}  # by service, so that one which hangs is asked only once
    due = outbox.due().exclude(device=None).select_related("device", "user", "campaign")
    for notice in due.order_by("due", "pk")[:MOST_AT_ONCE]:
        if not (notice.device and outbox.take([notice])):
            continue
        said_too = letters.on_the_same_wait(notice)
        service = urlsplit(notice.device.endpoint).netloc
        if (letter := letters.letter_for(notice, wordings)) is None:
            notice.delete()
        elif trouble := troubled.get(service):
            outbox.retry([notice], trouble.why, trouble.rest)
        else:
            try:
                push.send(notice.device, _push(notice, letter))
            except Failure as failure:
                if failure.gone:
                    notice.device.delete()
                elif failure.retry:
                    outbox.retry([notice], failure.why, failure.rest)
                    troubled[service] = failure
                else:
                    outbox.give_up([notice], failure.why)
            else:
                outbox.rows([notice, *said_too]).delete()


def _push(notice: Notice, letter: Letter) -> push.Push:
    """Only a letter's first paragraph, since the rest may hold links that answer for its reader."""
    assert notice.user
    campaign = notice.campaign
    opening = Truncator(letter.text.partition("\n\n")[0]).chars(LONGEST_TEXT)
    lines = [opening, *letters.time_in(letter, notice.user.time_zone)]
    if campaign.name not in opening:
        lines.append(campaign.name)
    # The bell's page has the buttons that answer for a club night.
    home = reverse("notices") if notice.matter == Matter.NIGHT else campaign.get_absolute_url()
    matter = Matter.WAIT if notice.matter in ABOUT_A_WAIT else notice.matter
    return push.Push(
        title=Truncator(letter.subject).chars(LONGEST_TITLE),
        body="\n".join(lines),
        path=letter.path or home,
        tag=f"{campaign.slug} {matter} {notice.number}",
    )
