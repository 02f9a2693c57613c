"""Which of one army's hexes another may attack."""

from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game

from .lines import in_reach


def is_banned(game: Game, army: Army, defender: int, world: str) -> bool:
    """Whether a total slaughter protects the defender from this army there (rule 5.3)."""
    protected = defender, world, game.turn_for_games
    return any((ban.winner, ban.world, ban.turn) == protected for ban in army.bans)


def check_unconfirmed(game: Game, hex: Hex) -> None:
    if game.confirmed(hex):
        why = f"{hex.id} is under confirmed control, so it cannot be attacked in a turn."
        raise Refused("hex-confirmed", why, "3.5")


def exposed(game: Game, army: Army, defender: int, unlocked: str = "") -> list[Hex]:
    """The defender's hexes that are neither locked, confirmed nor protected (rules 3.4, 3.5)."""
    locked = game.locked - {unlocked}
    return [
        hex
        for hex in game.hexes_of(defender)
        if hex.id not in locked and not game.confirmed(hex)
        if not (army.bans and is_banned(game, army, defender, hex.world))
    ]


def with_a_line(game: Game, army: Army, hexes: list[Hex]) -> list[Hex]:
    reach = {hex for world in {hex.world for hex in hexes} for hex in in_reach(game, army, world)}
    return [hex for hex in hexes if hex in reach]
