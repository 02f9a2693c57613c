"""Everything about one hex."""

from typing import Any

from campaign.chronicle.hex_history import entries_naming, happenings
from campaign.engine.battle.briefing import describe_bonus
from campaign.engine.state.board import Hex
from campaign.engine.tile_effects import describe_effects

from .scene import Scene

HISTORY = 3  # things that happened there
HISTORY_ENTRIES = 25  # to look through for them, as one battle takes several


def details(scene: Scene, hex: Hex) -> dict[str, Any]:
    game, campaign = scene.game, scene.viewer.campaign
    newest = entries_naming(campaign, hex.id)[:HISTORY_ENTRIES]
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
        "history": happenings(campaign, hex.id, newest, scene.armies.values(), game)[:HISTORY],
    }
