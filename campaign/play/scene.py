from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaign.engine import Game, pending
from campaign.journal import store
from campaign.models import Army, Waiting
from campaign.templatetags import look
from campaign.web.access import Viewer


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that one drawing of the map page reads, loaded once."""

    viewer: Viewer
    game: Game
    armies: dict[int, Army]
    labels: dict[int, SafeString]  # each army's mark and name
    waiting: list[Waiting]

    @classmethod
    def load(cls, viewer: Viewer) -> "Scene":
        campaign = viewer.campaign
        armies = store.armies(campaign)
        game = store.load(campaign, armies.values())
        # A move may land between two of these reads. The news of it has the page drawn again.
        owed = set(pending(game))
        waiting = [row for row in campaign.waiting.all() if row.decision in owed]
        return cls(viewer, game, armies, {n: look.army(row) for n, row in armies.items()}, waiting)

    @property
    def own_army(self) -> int | None:
        return self.viewer.army.number if self.viewer.army else None
