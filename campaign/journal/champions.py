"""Announcing a new champion when the standings change after the end (rule 9.3)."""

from django.db.models import Q

from campaign.engine import Game, Phase
from campaign.engine.events import Event, army_in
from campaign.engine.steps.ending import standings
from campaign.models import Campaign

_NAMING = ("ended", "champion-changed")


def change(campaign: Campaign, game: Game, events: list[Event]) -> list[Event]:
    """An event that names a new champion, if a correction, an edit or a rewind has made one."""
    if game.phase != Phase.ENDED or any(event["kind"] in _NAMING for event in events):
        return []
    former, champion = _last_named(campaign), standings(game)[0].army.number
    if former is None or former == champion:
        return []
    return [{"kind": "champion-changed", "player": champion, "players": [former]}]


def _last_named(campaign: Campaign) -> int | None:
    naming = Q(events__icontains="ended") | Q(events__icontains="champion-changed")
    entries = campaign.entries.filter(naming).only("events", "campaign")
    named = [
        army_in(event) for entry in entries for event in entry.events if event["kind"] in _NAMING
    ]
    return named[-1] if named else None
