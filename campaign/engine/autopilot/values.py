"""What each hex is worth to a player: their objectives first, then useful tiles."""

from ..board import Hex, Tile
from ..conditions import goals
from ..factions import HOLDING
from ..game import Game, Player
from ..objectives import is_open, open_stages
from ..territory import claimable

TILE_WORTH = dict.fromkeys(Tile, 1.0) | {
    Tile.HIVE: 4.0,
    Tile.CITY: 3.5,
    Tile.SPACEPORT: 3.5,
    Tile.MANUFACTORUM: 2.5,
    Tile.SENSOR: 2.5,
    Tile.BASTION: 2.0,
}
GOAL_WORTH = 20.0
NEXT_DOOR = 0.25  # of a wanted hex's worth, for a hex that touches it


def wanted(game: Game, player: Player) -> dict[Hex, float]:
    """The worth of each hex that counts towards an open objective. Scarce hexes are worth most."""
    worth: dict[Hex, float] = {}
    for aim, objective in player.faction.objectives.items():
        if not is_open(player, aim):
            continue
        now, done = open_stages(player, aim), player.stages.get(aim, ())
        for condition in objective.conditions:
            if condition.kind not in HOLDING or condition.stage in done:
                continue
            for goal in goals(game.board, condition):
                held = [hex for hex in goal.hexes if hex.owner == player.number]
                each = GOAL_WORTH / goal.need**0.5 * (1 if condition.stage in now else 0.4)
                for hex in held if len(held) >= goal.need else goal.hexes:
                    worth[hex] = worth.get(hex, 0) + each
    return worth


def worth(hex: Hex, wants: dict[Hex, float]) -> float:
    return TILE_WORTH[hex.tile] + wants.get(hex, 0) + 1.5 * hex.artifact


def prospect(hex: Hex, wants: dict[Hex, float]) -> float:
    """Its worth, and something for the best hex that it would bring within a claim."""
    beyond = [worth(near, wants) for near in hex.neighbours if near.owner is None]
    return worth(hex, wants) + NEXT_DOOR * max(beyond, default=0)


def best_claims(game: Game, player: Player, claims: dict[str, int]) -> list[Hex]:
    """Up to so many claims on each world, each building on the last."""
    wants = wanted(game, player)
    picked: list[Hex] = []
    for world, count in claims.items():
        here: list[Hex] = []
        while len(here) < count and (legal := claimable(game, player.number, world, here)):
            here.append(max(legal, key=lambda hex: prospect(hex, wants)))
        picked += here
    return picked
