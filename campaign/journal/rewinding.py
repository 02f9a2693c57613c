"""Taking a campaign back to an earlier entry, as one more entry."""

from django.db import transaction

from campaign.data.colours import COLOURS
from campaign.engine import Refused
from campaign.engine.state.settings import MAX_ARMIES
from campaign.models import Campaign, Entry, Member

from . import entries, history, sheets, snapshots, stored
from .writer import changing


def rewind(campaign: Campaign, gm: Member, to: int, reason: str, seen: int | None = None) -> Entry:
    """Restore the state of play as entry `to` left it. `seen` is the last entry previewed."""
    return _rewind(campaign, gm, history.moment(campaign, to), reason, seen)


@transaction.atomic
def _rewind(
    campaign: Campaign, gm: Member, moment: history.Moment, reason: str, seen: int | None
) -> Entry:
    to = moment.entry
    with changing(campaign, gm) as entry:
        if seen not in (None, campaign.last_entry):
            raise Refused(
                "stale-preview",
                "Play has moved on since this preview. Look at the new preview first.",
            )
        now = snapshots.of_rows(campaign)
        history.restore(campaign, moment, now)
        _make_room(campaign)
        sheets.offer_again(campaign)
        campaign.waiting.all().delete()
        campaign.save(update_fields=stored.CAMPAIGN.names)
        entry.changes = snapshots.differences(now, snapshots.of_rows(campaign))[1]
        entry.note, entry.rewound_to = reason, to
        entry.events = [{"kind": "rewound", "to": to, "undoing": to + 1 == campaign.last_rewind}]
        # A rewind that goes forward belongs in the chronicle after the moves that it brings back.
        restored = campaign.turn, entries.appraisal_under_way(campaign)
        entry.turn, entry.appraisal = max((entry.turn, entry.appraisal), restored)
        campaign.last_rewind = campaign.last_entry + 1
    history.mark_undone(campaign)
    return entry


def _make_room(campaign: Campaign) -> None:
    """Check that the armies which a rewind brings back still fit, and settle clashes of colour."""
    armies = [army for army in campaign.armies.all() if not army.out]
    if len(armies) > MAX_ARMIES:
        raise Refused(
            "too-many-armies",
            f"That would bring back more than {MAX_ARMIES} armies at once.",
            "2.1",
        )
    for place, army in enumerate(armies):
        if army.colour in {earlier.colour for earlier in armies[:place]}:
            taken = {other.colour for other in armies}
            army.colour = next(colour for colour in COLOURS if colour not in taken)
            army.save(update_fields=["colour"])
