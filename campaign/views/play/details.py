"""Everything about one hex."""

from typing import Any

from campaign.engine.board import Hex
from campaign.engine.briefing import describe_bonus
from campaign.maps.legend import TILE_EFFECTS

from .latest import latest
from .scene import Scene


def details(scene: Scene, hex: Hex) -> dict[str, Any]:
    game = scene.game
    return {
        "hex": hex,
        "world": game.board.worlds[hex.world].name,
        "owner": scene.armies.get(hex.owner or 0),
        "effect": TILE_EFFECTS.get(hex.tile),
        "bonus": describe_bonus(hex.bonus) if hex.bonus else "",
        "confirmed": game.confirmed(hex),
        "battles": [
            (attack.number, scene.armies[attack.attacker], attack.hex)
            for attack in game.attacks.values()
            if hex.id in (attack.hex, attack.origin)
        ],
        "history": latest(scene, hex),
    }
