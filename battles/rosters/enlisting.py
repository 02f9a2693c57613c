"""Adding units to a roster (rule 10.1), and models to its units (rule 10.3)."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max

from battles.models import Reinforcement, Unit
from battles.rosters.files.army_list import MAX_MODELS, MAX_UNITS
from campaign import journal
from campaign.engine import Refused
from campaign.engine.words import plural

from .owners import Owner
from .records import Record


def check_room(owner: Owner, more: int) -> None:
    if owner.units.filter(removed=False).count() + more > MAX_UNITS:
        raise Refused("roster-full", f"A roster has at most {MAX_UNITS} units. Remove some first.")


@transaction.atomic
def enlist(owner: Owner, units: Sequence[Unit]) -> None:
    campaign = owner.army.campaign
    journal.lock(campaign)
    check_room(owner, len(units))
    last = campaign.units.aggregate(last=Max("number"))["last"] or 0
    for number, unit in enumerate(units, last + 1):
        unit.campaign, unit.number = campaign, number
        unit.army, unit.member = owner.army, owner.member
    Unit.objects.bulk_create(units)


def reinforce(records: Sequence[Record], most: int = MAX_MODELS) -> str:
    """Adds models to depleted units, and returns a message. Call it under the campaign's lock."""
    if not any(record.missing for record in records):
        return "No model was missing."
    rows = Reinforcement.objects.bulk_create(
        Reinforcement(unit=record.unit, added=count)
        for record in records
        if (count := min(record.missing, most))
    )
    return f"Reinforced with {plural(sum(row.added for row in rows), 'model')}."
