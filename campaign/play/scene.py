from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaign import quick
from campaign.engine import Game, pending
from campaign.journal import store
from campaign.models import Player, Waiting
from campaign.templatetags.look import army
from campaign.web.access import Viewer


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that one drawing of the map page reads, loaded once."""

    viewer: Viewer
    game: Game
    seats: dict[int, Player]
    armies: dict[int, SafeString]  # each seat's mark and name
    waiting: list[Waiting]

    @classmethod
    def load(cls, viewer: Viewer) -> "Scene":
        campaign = viewer.campaign
        seats = store.seats(campaign)
        game = store.load(campaign, seats.values())
        # A move may land between two of these reads. Its rows wait for the next poll.
        owed = set(pending(game))
        waiting = [row for row in quick.rows_of(campaign, Waiting) if row.decision in owed]
        return cls(viewer, game, seats, {n: army(row) for n, row in seats.items()}, waiting)

    @property
    def own_seat(self) -> int | None:
        return self.viewer.player.number if self.viewer.player else None
