"""Counting a side's tiles on a world (section 4)."""

from .attack import Tiles
from .board import Hex, Tile
from .factions import Role
from .game import Game, LoanStatus
from .lines import supplied


def count_tiles(game: Game, player: int, at: Hex) -> Tiles:
    """The player's tiles on the hex's world, with supply lines drawn to it."""
    held = [hex for hex in game.hexes_of(player, at.world) if not hex.storm]
    tiles = [hex.tile for hex in held]
    manufactorums = [hex for hex in held if hex.tile is Tile.MANUFACTORUM]
    lent = [
        loan.choice
        for loan in game.loans.values()
        if loan.lender == player and loan.world == at.world
        if loan.status is not LoanStatus.OFFERED
    ]
    return Tiles(
        world=at.world,
        hives=tiles.count(Tile.HIVE),
        cities=tiles.count(Tile.CITY),
        bastions=tiles.count(Tile.BASTION),
        manufactorums=len(manufactorums),
        sensors=tiles.count(Tile.SENSOR),
        supplied=supplied(player, at, manufactorums),
        lent_elites=lent.count(Role.ELITES),
        lent_support=lent.count(Role.SUPPORT),
        unique=tuple((hex.id, hex.bonus) for hex in held if hex.bonus),
        fortified=at.fortified and at.owner == player,
        cap=game.players[player].cap,
    )
