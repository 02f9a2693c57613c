from campaign.engine.board import Hex

from .scene import Scene


def latest(scene: Scene, hex: Hex | None = None) -> list[str]:
    return []
