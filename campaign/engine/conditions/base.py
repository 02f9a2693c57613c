"""What every kind of condition has, and the methods that a kind may override (section 8)."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from campaign.engine.state.board import Board, Hex, World

if TYPE_CHECKING:  # a game's armies have factions, whose objectives are made of conditions
    from campaign.engine.commands import Command
    from campaign.engine.state.army import Army
    from campaign.engine.state.game import Game
    from campaign.engine.state.settings import Settings


class Scope(StrEnum):
    MAP = "map"
    PLANETS = "planets"
    EACH_PLANET = "each-planet"
    WORLD = "world"


@dataclass(frozen=True, slots=True)
class Goal:
    """A condition as it falls on this map. "On each planet" makes a goal for each planet."""

    condition: Condition
    hexes: list[Hex]  # the hexes that count towards it
    need: int
    world: World | None = None


@dataclass(slots=True)
class Progress:
    goal: Goal
    have: int
    need: int

    @property
    def met(self) -> bool:
        return self.have >= self.need

    @property
    def share(self) -> float:
        return min(1.0, self.have / self.need)


@dataclass(frozen=True)
class Details:
    """What the standings show under a goal's progress bar."""

    hexes: Sequence[Hex] = ()
    counting: Sequence[Hex] = ()  # the listed hexes that count now
    unlisted: int = 0  # how many hexes would do, when they are too many to list
    to_confirm: bool = False  # the hexes are on their way to confirmed control
    totals: Sequence[tuple[str, int]] = ()  # each with its name
    targets: Sequence[tuple[int, bool]] = ()  # armies, and whether each has fallen


@dataclass(frozen=True)
class Condition(ABC):
    """One thing that an objective asks for. Each kind is a subclass, listed in `kinds.py`."""

    kind: ClassVar[str]  # as it is stored
    label: ClassVar[str]  # in the admin form's list
    uses: ClassVar[tuple[str, ...]] = ("amount",)  # the fields that the form shows, besides `stage`
    is_tally: ClassVar[bool] = False  # a tally is scored at once, not at an appraisal (8.9)
    needs_hexes: ClassVar[bool] = False  # others can block it (6.3), and the autopilot takes them
    is_lore: ClassVar[bool] = False  # it makes sense only for a Magranax faction

    amount: int = 1
    tile: str | None = None  # a kind's slug
    scope: Scope = Scope.MAP
    world: str = ""
    hex: str = ""
    stage: int = 1
    tiers: tuple[int, ...] = ()  # the better endings past `amount`
    appraisals: int = 1  # how many in a row it must be met at

    @abstractmethod
    def progress(self, game: Game, army: Army, goal: Goal) -> Progress: ...

    @abstractmethod
    def describe(self, board: Board, world: World | None = None) -> str:
        """The condition in words. With a goal's world, that goal alone."""

    def describe_fully(self, board: Board, settings: Settings) -> str:
        """The condition in words, where no progress bar stands beside it."""
        return self.describe(board)

    @property
    def better_endings(self) -> str:
        return f" (better at {', '.join(map(str, self.tiers))})" if self.tiers else ""

    def with_amount(self, amount: int) -> Condition:
        """The same condition for another amount, with its better endings in proportion."""
        tiers = {tier * amount // self.amount for tier in self.tiers} - {amount}
        return replace(self, amount=amount, tiers=tuple(sorted(tiers)))

    def goals(self, board: Board) -> list[Goal]:
        found: list[Goal] | None = board.goals.get(self)
        if found is None:
            found = board.goals[self] = self.find_goals(board)
        return found

    def find_goals(self, board: Board) -> list[Goal]:
        return [Goal(self, [], max(1, self.amount))]

    def measure(self, held: Collection[Hex]) -> int:
        """How far holding these hexes of a goal goes towards it."""
        return len(held)

    def errors(self) -> dict[str, str]:
        """What is wrong with the fields that a GM filled in, by field."""
        return {}

    def lack(self, board: Board, goal: Goal) -> str:
        """What the map lacks, if not even an army that held every hex could reach the goal."""
        return ""

    @classmethod
    def obstacle(cls, settings: Settings) -> str:
        """What is switched off, if nobody can meet such a condition without it."""
        return ""

    @classmethod
    def is_offered(cls, settings: Settings) -> bool:
        """Whether a GM is offered it for an objective."""
        return not cls.obstacle(settings) and (settings.use_lore or not cls.is_lore)

    def details(self, game: Game, army: Army, goal: Goal) -> Details:
        return Details()

    def autopilot_command(self, army: Army) -> Command | None:
        """What an army in a forecast does for this condition before each battle."""
        return None
