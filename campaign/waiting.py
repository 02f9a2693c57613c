"""Mirroring the engine's pending decisions into Waiting rows."""

from collections.abc import Mapping

from campaign.engine import Game, pending
from campaign.models import Campaign, Player, Waiting


def mirror(campaign: Campaign, game: Game, seats: Mapping[int, Player]) -> list[Waiting]:
    """A decision that is still pending keeps its row. Gives the new rows."""
    decisions = pending(game)
    rows = {row.decision: row for row in campaign.waiting.all()}
    if answered := [row.pk for decision, row in rows.items() if decision not in decisions]:
        Waiting.objects.filter(pk__in=answered).delete()
    new = []
    for decision in decisions:
        if decision not in rows:
            campaign.last_waiting += 1
            new.append(
                Waiting(
                    campaign=campaign,
                    number=campaign.last_waiting,
                    kind=decision.kind.value,
                    player=seats.get(decision.player or 0),
                    seat=decision.player,
                    attack=decision.attack,
                    serial=decision.serial,
                )
            )
    return Waiting.objects.bulk_create(new)
