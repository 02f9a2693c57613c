"""What every ability has, and the hooks by which the rules ask what it does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

if TYPE_CHECKING:  # a game's armies have factions, which have abilities
    from campaign.engine.commands import Command
    from campaign.engine.state.army import Army
    from campaign.engine.state.attack import Attack, BoostKind, Tiles
    from campaign.engine.state.board import Board, Bonus, Hex
    from campaign.engine.state.factions import God
    from campaign.engine.state.game import Game
    from campaign.engine.state.settings import Settings
    from campaign.engine.state.tiles import TileKind

    from .in_rosters import ExceptionKind

PERCENT = (0, 100)


@dataclass(frozen=True)
class Description:
    name: str
    text: str
    rule: str


@dataclass(frozen=True)
class Ability:
    key: ClassVar[str]  # the name of its column
    name: ClassVar[str]
    rule: ClassVar[str]
    help: ClassVar[str]  # what it does, whatever its number
    bounds: ClassVar[tuple[int, int] | None] = None  # of its number, if it has one. 0 is off
    unit: ClassVar[str] = ""  # follows its number on the form, unless that is a percentage
    at_table: ClassVar[bool] = False  # the app cannot enforce it, so briefings print it
    needs: ClassVar[str] = ""  # the switch without which it does nothing
    is_lore: ClassVar[bool] = False  # it makes sense only for a Magranax faction

    number: int = 1

    @classmethod
    def among(cls, abilities: Iterable[Ability]) -> Self | None:
        """The ability of this class, if it is one of these."""
        return next((each for each in abilities if isinstance(each, cls)), None)

    @classmethod
    def works(cls, settings: Settings) -> bool:
        return not cls.needs or getattr(settings, cls.needs)

    @classmethod
    def is_offered(cls, settings: Settings) -> bool:
        """Whether a GM is offered it for a faction."""
        return cls.works(settings) and (settings.use_lore or not cls.is_lore)

    @property
    def text(self) -> str:
        """What it does with this number."""
        return self.help

    def describe(self, god: God | None = None) -> Description:
        return Description(self.name, self.text, self.rule)

    def describe_on(self, board: Board, god: God | None = None) -> Description:
        """In the words of the board's campaign."""
        usual, reword = self.describe(god), board.terms.reword
        return Description(reword(usual.name), reword(usual.text), self.rule)

    def bonus(self, attack: Attack, army: Army, tiles: Tiles) -> tuple[str, Bonus] | None:
        """What it adds to the army's side of a briefing, and the reason to print."""
        return None

    def barrages(self, kinds: Iterable[TileKind], tiles: Tiles) -> int:
        return 0

    def extra_depth(self) -> int:
        """How many more of the defender's hexes the army's lines may cross (3.3)."""
        return 0

    def extra_claims(self) -> int:
        """How many more hexes the army claims after a major victory (5.2)."""
        return 0

    def claims_after_minor_defeat(self) -> int:
        return 0

    def free_moves(self) -> int:
        """How many moves in each appraisal need no spaceport (7.4)."""
        return 0

    def roster_exceptions(self, god: God | None) -> dict[ExceptionKind, str]:
        """The units that it lets off a choice (10.1), each in words."""
        return {}

    def give_back(self, attack: Attack, army: Army) -> None:
        """Return what the army used in an attack of this turn that has been made void (5.5)."""

    def autopilot_command(self, game: Game, attack: Attack, army: Army) -> Command | None:
        """What an army in a forecast does with it before a battle."""
        return None


class BoostAbility(Ability, ABC):
    """An ability that an army chooses to use in one battle, by a button on the battle's page."""

    boost: ClassVar[BoostKind]
    button: ClassVar[str]
    noun: ClassVar[str]  # in the preview of an attack: "You can add ..."
    price: ClassVar[str]  # after its bonus, beside the button
    reason: ClassVar[str]  # in the briefing. This and `deed` may name the boost's {hex}
    deed: ClassVar[str]  # in the chronicle

    @abstractmethod
    def offered(self, game: Game, attack: Attack, army: Army) -> bool: ...

    def hexes(self, game: Game, attack: Attack, army: Army) -> list[Hex]:
        """The hexes to pick one from, if using it takes a hex."""
        return []

    @staticmethod
    @abstractmethod
    def command(army: int, attack: int, hex: str) -> Command: ...
