"""The two kinds of command. Each checks everything, then changes the Game in place."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from campaign.engine.state.game import Game

from .dice import Dice


class Command(ABC):
    @abstractmethod
    def apply(self, game: Game, dice: Dice) -> None: ...


@dataclass
class PlayerCommand(Command):
    """Given by whoever holds the seat, or by a GM for them."""

    player: int


class GmCommand(Command):
    """Given only by a GM."""
