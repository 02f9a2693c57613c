"""How the editor draws each kind of tile."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from campaign.engine.state.tiles import TileKind
from campaign.maps.drawing.icons import ICONS
from campaign.maps.drawing.pieces import INK, SPACE, icon_colour, mix


@dataclass(frozen=True)
class Brush:
    tile: TileKind

    @property
    def icon(self) -> SafeString:
        return mark_safe(ICONS[self.tile.icon])

    @property
    def ink(self) -> str:
        return icon_colour(self.tile)

    @property
    def fill(self) -> str:
        """Dark enough for white text. A kind with no colour of its own is in the site's blues."""
        tile = self.tile
        if tile.impassable:
            return mix(SPACE, tile.colour, 0.12)
        if tile.colour == INK:
            return "#273246" if tile.is_plain else "#3a4f78"
        return mix(SPACE, tile.colour, 0.22 if tile.is_plain else 0.38)

    @property
    def edge(self) -> str:
        if self.tile.is_plain:
            return "#5b667d"
        return "#86b7ff" if self.tile.colour == INK else self.ink
