from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaign.engine import Game, pending
from campaign.journal import asked, store
from campaign.models import Army, Member, Waiting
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

    def players_asked(self, row: Waiting) -> list[Member]:
        battle = self.game.attacks.get(row.attack or 0)
        return asked.players(self.viewer.campaign.people, row.decision, battle)

    def is_mine(self, row: Waiting) -> bool:
        """Whether it waits for the viewer in person."""
        if row.army_number is None:
            return self.viewer.is_gm
        return self.viewer.member is not None and self.viewer.member in self.players_asked(row)

    def is_left_to_gm(self, row: Waiting) -> bool:
        """Whether the viewer is a GM, and nobody else is there to answer."""
        return self.viewer.is_gm and not asked.with_accounts(self.players_asked(row))

    @property
    def own_army(self) -> int | None:
        return self.viewer.army.number if self.viewer.army else None
