"""The kinds of world, as a GM picks among them."""

from campaign.engine.state.board import Board, WorldKind
from campaign.engine.state.settings import Settings

_IN_ANY_SETTING = {WorldKind.PLANET: "globe", WorldKind.HULK: "wreck"}


def name(kind: WorldKind, settings: Settings) -> str:
    return kind.value if settings.use_lore else _IN_ANY_SETTING.get(kind, kind.value)


def main(board: Board) -> WorldKind:
    """The kind of world that suits a new one on this map."""
    on_land = any(world.kind is WorldKind.LAND for world in board.worlds.values())
    return WorldKind.LAND if on_land else WorldKind.PLANET
