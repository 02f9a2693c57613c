"""Armies with no hexes left (9.1)."""

from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_unoccupied, take
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game

from .start import remove


def begin(game: Game) -> None:
    owners = {hex.owner for hex in game.board.hexes.values()}
    game.start_step(game.phase, [army for army in game.order if army.number not in owners])
    game.reconsolidating = True


def legal(game: Game) -> list[Hex]:
    return [hex for hex in game.board.hexes.values() if hex.owner is None]


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    if game.hexes_of(army.number):
        return False
    if (game.rolled or _roll(game, army, dice)) and legal(game):
        game.rolled = True
        return True
    if game.settings.elimination:
        game.emit({"kind": "eliminated", "player": army.number})
        remove(game, army, Status.ELIMINATED)
    return False


def _roll(game: Game, army: Army, dice: Dice) -> bool:
    needed = 2 + army.reconsolidations
    if not game.settings.elimination:
        needed = min(needed, 6)
    die = dice.roll(f"turn {game.turn}, {game.phase}, wiped out, player {army.number}")
    game.emit(
        {
            "kind": "wipeout-rolled",
            "player": army.number,
            "die": die,
            "needed": needed,
            "room": bool(legal(game)),
        }
    )
    return die >= needed


@dataclass
class Reconsolidate(ArmyCommand):
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.RECONSOLIDATE)
        hex = game.hex(self.hex)
        check_unoccupied(game, hex, "9.1")
        army.reconsolidations += 1
        game.emit({"kind": "reconsolidated", "player": self.army, "hex": hex.id})
        take(game, self.army, [hex], dice)
