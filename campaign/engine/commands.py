"""The two kinds of command. Each checks everything, then changes the Game in place."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from .dice import Dice
from .game import Game


class Command(ABC):
    @abstractmethod
    def apply(self, game: Game, dice: Dice) -> None: ...


@dataclass
class PlayerCommand(Command):
    """Given by whoever holds the seat, or by a GM for them."""

    player: int


class GmCommand(Command):
    """Given only by a GM."""
