"""The two kinds of command. Each checks everything, then changes the Game in place."""

import inspect
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from campaign.engine.state.game import Game

from .dice import Dice

_BY_NAME: dict[str, type["Command"]] = {}


def name_of(command: type["Command"]) -> str:
    """`DeclareAttack` is "declare-attack". Programs rely on the names, so keep the classes'."""
    return re.sub(r"(?<=.)(?=[A-Z])", "-", command.__name__).lower()


def by_name() -> dict[str, type["Command"]]:
    return {name: command for name, command in _BY_NAME.items() if not inspect.isabstract(command)}


class Command(ABC):
    def __init_subclass__(cls) -> None:
        _BY_NAME[name_of(cls)] = cls

    @abstractmethod
    def apply(self, game: Game, dice: Dice) -> None: ...


@dataclass
class ArmyCommand(Command):
    """Given by whoever holds the army, or by a GM for them."""

    army: int


class GmCommand(Command):
    """Given only by a GM."""
