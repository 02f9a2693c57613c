"""The two kinds of command. Each checks everything, then changes the Game in place."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from campaign.engine.state.game import Game

from .dice import Dice


class Command(ABC):
    @abstractmethod
    def apply(self, game: Game, dice: Dice) -> None: ...


@dataclass
class ArmyCommand(Command):
    """Given by whoever holds the army, or by a GM for them."""

    army: int


class GmCommand(Command):
    """Given only by a GM."""
