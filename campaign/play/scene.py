from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.engine import Game, pending
from campaign.engine.state.attack import Attack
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
        game = store.load(campaign, armies.values(), campaign.people)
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

    def label_with(self, army: int, names: str) -> SafeString:
        """The army's label, and any names in brackets."""
        return format_html("{} ({})", self.labels[army], names) if names else self.labels[army]

    def sides(self, battle: Attack) -> list[SafeString]:
        """The attacker and the defender, with those who play for them."""
        campaign = self.viewer.campaign
        sides = (battle.attacker, battle.attackers), (battle.defender, battle.defenders)
        if not campaign.names_players:
            return [self.labels[army] for army, _ in sides]
        return [self.label_with(army, campaign.people.names(people)) for army, people in sides]

    @property
    def own_army(self) -> int | None:
        return self.viewer.army.number if self.viewer.army else None

    @property
    def person(self) -> int | None:
        return self.viewer.member.number if self.viewer.member else None

    def players(self, army: int, people: Sequence[int]) -> str:
        """A side's people, or its army where nobody is named."""
        return self.viewer.campaign.people.names(people) or self.armies[army].name
