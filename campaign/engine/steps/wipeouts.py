"""Players with no hexes left (9.1)."""

from dataclasses import dataclass

from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.territory import check_unoccupied, take
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Player, Status

from .start import remove


def begin(game: Game) -> None:
    owners = {hex.owner for hex in game.board.hexes.values()}
    game.start_step(game.phase, [player for player in game.order if player.number not in owners])
    game.reconsolidating = True


def legal(game: Game) -> list[Hex]:
    return [hex for hex in game.board.hexes.values() if hex.owner is None]


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    if game.hexes_of(player.number):
        return False
    if (game.rolled or _roll(game, player, dice)) and legal(game):
        game.rolled = True
        return True
    if game.settings.elimination:
        game.emit(Happening.ELIMINATED, player=player.number)
        remove(game, player, Status.ELIMINATED)
    return False


def _roll(game: Game, player: Player, dice: Dice) -> bool:
    needed = 2 + player.reconsolidations
    if not game.settings.elimination:
        needed = min(needed, 6)
    die = dice.roll(f"turn {game.turn}, {game.phase}, wiped out, player {player.number}")
    facts = {"die": die, "needed": needed, "room": bool(legal(game))}
    game.emit(Happening.WIPEOUT_ROLLED, player=player.number, **facts)
    return die >= needed


@dataclass
class Reconsolidate(PlayerCommand):
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.RECONSOLIDATE)
        hex = game.hex(self.hex)
        check_unoccupied(game, hex, "9.1")
        player.reconsolidations += 1
        game.emit(Happening.RECONSOLIDATED, player=self.player, hex=hex.id)
        take(game, self.player, [hex], dice)
