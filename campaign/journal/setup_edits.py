"""Changes to a campaign's set-up or its people, which are not commands but may move play on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign import engine
from campaign.models import Campaign, Deadlines, Entry
from campaign.models.campaign import new_edition

from . import (
    entries,
    recipients,
)
from .entries import Actor
from .writer import Writer, lock


@contextmanager
def editing(
    campaign: Campaign, actor: Actor, note: str = "", *, about: Iterable[int] = ()
) -> Iterator[Entry]:
    """Change the set-up or the people under the campaign's lock, then log it and run on.

    The entry's note and events may be set inside. An exception undoes everything. `about` numbers
    the armies that the edit concerns, for the chronicle's filter.
    """
    with transaction.atomic():
        lock(campaign)
        existing = set(campaign.armies.values_list("number", flat=True))
        asked = recipients.who_is_asked(campaign)
        draft = Entry(note=note)
        campaign.edition = ""  # so that `setup_cache` keeps nothing that is half edited
        yield draft
        campaign.edition = new_edition()
        campaign.save(update_fields=["edition"])
        writer = Writer(campaign)
        for number in writer.armies.keys() - existing:
            del writer.before["player"][str(number)]
        entry = entries.begin(campaign, writer.game, actor)
        entry.note = draft.note
        writer.record(entry, draft.events + engine.advance(writer.game, writer.dice), about)
        writer.finish(actor)
        recipients.people_changed(campaign, asked, entries.person(actor))


def open_campaign(campaign: Campaign) -> None:
    """Give a campaign that was just made or imported its Waiting rows."""
    with transaction.atomic():
        lock(campaign)
        # The players have yet to take their armies, so no deadline may play for them.
        if (deadlines := Deadlines.of(campaign)).any:
            deadlines.paused = campaign.started
            deadlines.save()
        Writer(campaign).finish()
        campaign.waiting.update(to_mail=False)
