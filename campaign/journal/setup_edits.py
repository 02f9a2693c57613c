"""Changes to a campaign's set-up or its people, which are not commands but may move play on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.engine.sheets.step import ask_again, collecting
from campaign.models import Army, By, Calendar, Campaign, Deadlines, Entry, Member, Night
from campaign.models.campaign import new_edition

from . import entries, recipients, rosters
from .entries import Actor
from .writer import Writer, changing, lock


@contextmanager
def editing(
    campaign: Campaign,
    actor: Actor,
    note: str = "",
    *,
    open_to: Army | Member | None = None,
    about: Iterable[int] = (),
) -> Iterator[Entry]:
    """Change the set-up or the people inside this block, which may set the entry's note and events.

    Only a GM may, unless the edit is `open_to` one player, or to whoever plays an army. `about`
    numbers the armies that the edit concerns, for the chronicle's filter.
    """
    with transaction.atomic():
        with changing(campaign, actor, open_to=open_to, about=about) as entry:
            asked, entry.note = recipients.who_is_asked(campaign), note
            campaign.edition = ""  # so that `setup_cache` keeps nothing that is half edited
            yield entry
            rosters.follow_players(campaign)
            campaign.edition = new_edition()
            campaign.save(update_fields=["edition"])
        recipients.people_changed(campaign, asked, entry.member)


def open_campaign(campaign: Campaign) -> None:
    """Give a campaign that was just made or imported its Waiting rows."""
    with transaction.atomic():
        lock(campaign)
        # The players have yet to take their armies, so no deadline or night may run.
        if (deadlines := Deadlines.of(campaign)).any:
            deadlines.paused = campaign.started
            deadlines.save()
        if campaign.started and Night.objects.filter(calendar__campaign=campaign).exclude(day=None):
            Calendar.objects.filter(campaign=campaign).update(paused=True)
        writer = Writer(campaign)
        _ask_for_sheets_again(writer)
        writer.finish()
        campaign.waiting.update(to_mail=False)
        Calendar.objects.filter(campaign=campaign).update(seen_entry=campaign.last_entry)


def _ask_for_sheets_again(writer: Writer) -> None:
    """Order sheets are secret, so those that were in did not come with the campaign."""
    game = writer.game
    if collecting(game) and len(game.queue) < len(game.order):
        entry = entries.begin(writer.campaign, By.ORDER_SHEET)
        entry.note = "Order sheets are not copied with a campaign, so every army is asked again."
        ask_again(game)
        writer.record(entry, None)
