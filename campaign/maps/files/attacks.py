"""The briefing for every attack in a map file's position.

`battles.draft` searches the whole world for each attack, which takes minutes for thousands of
them. Between two armies on one world only the points and the supply differ from hex to hex.
"""

from dataclasses import replace

from campaign.engine import Game
from campaign.engine.battle import lifecycle
from campaign.engine.battle.briefing import Briefing, briefing
from campaign.engine.ground.lines import supply
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex


class Briefer:
    """Makes briefings for a game that does not change, and has no warp storm or fortified hex."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.drafts: dict[tuple[int, int | None, str], Attack] = {}
        self.supply = {
            army: supply(army, (hex for hex in game.hexes_of(army) if hex.tile.supply))
            for army in game.armies
        }

    def brief(self, attacker: int, hex: Hex) -> Briefing:
        key = (attacker, hex.owner, hex.world)
        if key not in self.drafts:
            self.drafts[key] = lifecycle.draft(self.game, attacker, hex)
        like = self.drafts[key]
        attack = replace(
            like,
            points=hex.points,
            attacker_tiles=replace(like.attacker_tiles, supplied=self.supply[attacker][hex]),
            defender_tiles=replace(like.defender_tiles, supplied=self.supply[like.defender][hex]),
        )
        return briefing(self.game, attack)
