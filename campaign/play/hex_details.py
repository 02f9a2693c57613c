"""Everything about one hex."""

from typing import Any

from campaign.chronicle import sentences
from campaign.engine.battle.briefing import describe_bonus
from campaign.engine.state.board import Hex
from campaign.engine.tile_effects import describe_effects

from .scene import Scene

HISTORY = 5


def details(scene: Scene, hex: Hex) -> dict[str, Any]:
    game, campaign = scene.game, scene.viewer.campaign
    entries = campaign.entries.filter(hexes__contains=f" {hex.id} ", undone=False)
    newest = entries.select_related("member").defer("created", "changes").reverse()[:HISTORY]
    return {
        "hex": hex,
        "world": game.board.worlds[hex.world].name,
        "owner": scene.labels.get(hex.owner or 0),
        "effect": describe_effects(hex.tile, game.settings, game.terms),
        "bonus": describe_bonus(hex.bonus, game.settings, game.terms) if hex.bonus else "",
        "confirmed": game.confirmed(hex),
        "battles": [
            (attack.number, scene.sides(attack)[0], attack.hex)
            for attack in game.attacks.values()
            if hex.id in (attack.hex, attack.origin)
        ],
        "history": sentences.tell(campaign, newest, game, scene.armies.values()),
    }
