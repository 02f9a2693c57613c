"""The briefing for every attack in a map file's position.

`battles.draft` searches the whole world for each attack, which takes minutes for thousands of
them. Between two armies on one world only the points and the supply differ from hex to hex.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from campaign.engine import Game
from campaign.engine.battle import lifecycle
from campaign.engine.battle.briefing import Briefing, briefing
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex, Tile


class Briefer:
    """Makes briefings for a game that does not change, and has no warp storm or fortified hex."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.drafts: dict[tuple[int, int | None, str], Attack] = {}
        self.supply = {army: _supply(army, game.board.hexes.values()) for army in game.armies}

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


def _supply(army: int, hexes: Iterable[Hex]) -> dict[Hex, int]:
    """For every hex, how many of the army's manufactorums have a supply line to it (rule 4.3)."""
    supply: dict[Hex, int] = defaultdict(int)
    left = {hex for hex in hexes if hex.owner == army and hex.tile is Tile.MANUFACTORUM}
    while left:
        stack = [next(iter(left))]
        reached = set(stack)
        while stack:
            for near in stack.pop().neighbours:
                if near not in reached:
                    reached.add(near)
                    if near.owner in (None, army):
                        stack.append(near)
        joined = left & reached
        left -= joined
        for hex in reached:
            supply[hex] += len(joined)
    return supply
