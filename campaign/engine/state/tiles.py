"""The kinds of tile, which are a campaign's own data (rule 1.3). The rules ask only for effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.words import article, listed

PLAIN_SLUG = "plain"
MAX_TILE_KINDS = 40
MAX_TILE_NAME = 40
MAX_SLUG = 16


@dataclass(frozen=True, slots=True)
class TileKind:
    slug: str  # as hexes, conditions and map files store it
    name: str  # as it stands inside a sentence
    plural: str
    icon: str = "hexagon"
    colour: str = "#ffffff"
    points: int = 500  # what such a hex is usually worth
    other_names: str = ""  # that a map file may use, with commas between them

    choice: str = ""  # the role of which each gives one choice (4.2)
    takeover_bonus: bool = False  # +1 to takeover dice (7.3)
    depth: bool = False  # attacks reach one hex deeper, and +1 to force objective play (3.3, 4.5)
    spaceport_move: bool = False
    supply: bool = False  # a lead in those with a line gives extra points (4.3)
    lead_bonus: bool = False  # a lead helps to seize and to reinforce (4.4)
    barrage: bool = False  # one of each such kind makes a set for a barrage (8.1)
    campaign_points: int = 0
    impassable: bool = False
    briefing_line: str = ""

    @property
    def is_plain(self) -> bool:
        return self.slug == PLAIN_SLUG

    @property
    def in_briefings(self) -> bool:
        """Whether holding such a hex changes the briefings on its world."""
        counted = self.depth or self.supply or self.lead_bonus or self.barrage
        return bool(counted or self.choice or self.briefing_line)

    @property
    def has_effects(self) -> bool:
        on_map = self.takeover_bonus or self.spaceport_move or self.impassable
        return bool(on_map or self.in_briefings or self.campaign_points)

    @property
    def with_article(self) -> str:
        return f"{article(self.name)} {self.name}"

    def counted(self, count: int) -> str:
        return f"{count} {self.name if count == 1 else self.plural}"


# Every campaign has one kind with this slug. Artifacts fall on it.
PLAIN = TileKind(PLAIN_SLUG, "plain hex", "plain hexes", other_names="empty, none, blank")


def plurals(kinds: Sequence[TileKind]) -> str:
    """Such as "hives and cities"."""
    return listed(kind.plural for kind in kinds)


def counted_together(kinds: Sequence[TileKind], count: int) -> str:
    """Such as "1 mill or mine", or "3 mills and mines"."""
    return f"1 {' or '.join(k.name for k in kinds)}" if count == 1 else f"{count} {plurals(kinds)}"
