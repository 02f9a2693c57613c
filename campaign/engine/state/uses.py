"""Which parts of the rules a campaign uses, so that its pages can leave out the rest.

A part is unused if the GM has switched it off, or if no tile or faction has anything to do with it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from campaign.engine.words import listed

from .factions import Faction, Role
from .settings import Settings
from .terms import Term
from .tiles import TileKind


@dataclass(frozen=True)
class Uses:
    settings: Settings
    tiles: Collection[TileKind]
    factions: Collection[Faction]

    @property
    def lore(self) -> bool:
        return self.settings.use_lore

    @property
    def campaign_points(self) -> bool:
        return self.settings.by_points

    @property
    def objectives(self) -> bool:
        return any(faction.objectives for faction in self.factions)

    @property
    def choices(self) -> bool:
        return self.settings.use_choices

    @property
    def pregame_rolls(self) -> bool:
        return self.settings.use_pregame_rolls

    @property
    def artifacts(self) -> bool:
        return self.settings.use_artifacts

    @property
    def loans(self) -> bool:
        return self.settings.allows_loans

    @property
    def confirmed_control(self) -> bool:
        return self.settings.use_confirmed_control

    @property
    def new_order(self) -> bool:
        return self.settings.use_new_order

    @property
    def takeovers(self) -> bool:
        return self.settings.use_takeovers

    @property
    def failstates(self) -> bool:
        return self.settings.has_failstates

    @cached_property
    def abilities(self) -> frozenset[str]:
        """The keys of those that some faction has, and that work with these settings."""
        return frozenset(
            ability.key
            for faction in self.factions
            for ability in faction.abilities
            if ability.works(self.settings)
        )

    @cached_property
    def conditions(self) -> frozenset[str]:
        """The kinds that some objective has."""
        return frozenset(each.kind for faction in self.factions for each in faction.conditions)

    @property
    def fortifications(self) -> bool:
        return "fortify" in self.abilities

    @property
    def storms(self) -> bool:
        return "warp_storm" in self.abilities

    @property
    def counters(self) -> bool:
        return self.fortifications or self.storms

    @property
    def webway(self) -> bool:
        return "webway" in self.abilities

    @property
    def moves(self) -> bool:
        return bool(self.move_tiles) or self.webway

    @property
    def targets(self) -> bool:
        return bool(self.conditions & {"marked", "target-wins"})

    @property
    def tallies(self) -> bool:
        return any(each.is_tally for faction in self.factions for each in faction.conditions)

    @property
    def orders_in_appraisals(self) -> bool:
        """Whether an appraisal leaves anything for an order sheet to say."""
        return self.new_order or self.counters or self.takeovers or self.moves

    @property
    def allies_page(self) -> str:
        """The title of the page for loans and artifacts. With neither, there is no such page."""
        if self.loans:
            return "Allies and artifacts" if self.artifacts else "Allies"
        return "Artifacts" if self.artifacts else ""

    @property
    def souls(self) -> bool:
        return "souls" in self.conditions

    @property
    def move_tiles(self) -> Term | None:
        return self._tiles("spaceport_move") if self.settings.use_moves else None

    @property
    def takeover_tiles(self) -> Term | None:
        return self._tiles("takeover_bonus") if self.takeovers else None

    @property
    def depth_tiles(self) -> Term | None:
        return self._tiles("depth")

    @property
    def supply_tiles(self) -> Term | None:
        return self._tiles("supply")

    @property
    def lead_tiles(self) -> Term | None:
        return self._tiles("lead_bonus")

    @property
    def primary_hq_tiles(self) -> Term | None:
        return self._choice_tiles(Role.PRIMARY_HQ)

    @property
    def elites_tiles(self) -> Term | None:
        return self._choice_tiles(Role.ELITES)

    @property
    def support_tiles(self) -> Term | None:
        return self._choice_tiles(Role.SUPPORT)

    def _choice_tiles(self, role: str) -> Term | None:
        return _named([kind for kind in self.tiles if kind.choice == role])

    def _tiles(self, effect: str) -> Term | None:
        return _named([kind for kind in self.tiles if getattr(kind, effect)])


def _named(kinds: list[TileKind]) -> Term | None:
    """Such as "mill or mine", whose plural is "mills and mines"."""
    if not kinds:
        return None
    return Term(" or ".join(kind.name for kind in kinds), listed(kind.plural for kind in kinds))
