"""Counting a side's tiles on a world (section 4)."""

from collections.abc import Iterable

from campaign.engine.ground.lines import supply_at
from campaign.engine.state.attack import Tiles
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Role
from campaign.engine.state.game import Game
from campaign.engine.state.loan import LoanStatus


def count_tiles(game: Game, army: int, at: Hex) -> Tiles:
    """The army's tiles on the hex's world, with supply lines drawn to it."""
    counts: dict[str, int] = {}
    sources, unique = [], []
    for hex in game.hexes_of(army, at.world):
        if hex.storm:
            continue
        tile = hex.tile
        if tile.in_briefings:
            counts[tile.slug] = counts.get(tile.slug, 0) + 1
        if tile.supply:
            sources.append(hex)
        if hex.bonus:
            unique.append((hex.id, hex.bonus))
    lent = [
        loan.choice
        for loan in game.loans.values()
        if loan.lender == army and loan.world == at.world
        if loan.status is not LoanStatus.OFFERED
    ]
    return Tiles(
        world=at.world,
        counts=counts,
        supplied=supply_at(army, sources, at),
        lent_elites=lent.count(Role.ELITES),
        lent_support=lent.count(Role.SUPPORT),
        unique=tuple(unique),
        fortified=at.fortified and at.owner == army,
        cap=game.armies[army].cap,
        hexes=len(game.hexes_of(army)) if game.settings.underdog else 0,
    )


def stormed(army: int, hexes: Iterable[Hex]) -> list[str]:
    """Those of the army's that a warp storm keeps out of every count (8.2)."""
    return [hex.id for hex in hexes if hex.owner == army and hex.storm]


def stormed_tiles(game: Game, army: int, world: str) -> list[str]:
    """Those that would otherwise add to a briefing on that world."""
    hexes = game.board.worlds[world].hexes
    return stormed(army, (hex for hex in hexes if hex.tile.in_briefings or hex.bonus))
