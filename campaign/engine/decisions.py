"""What every decision has. Each kind is a subclass, beside the step or battle that asks for it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from .autopilot.hex_values import Worths, best_hex, worths
from .commands import ArmyCommand
from .refused import Refused
from .state.attack import Attack
from .state.board import Hex
from .state.game import Game


@dataclass(frozen=True)
class Decision:
    """Something that play waits for an army, or the GM, to do."""

    kind: ClassVar[str]  # stored in Waiting rows, so it never changes
    label: ClassVar[str]  # completes "waiting on them to …"
    rule: ClassVar[str]
    on_map: ClassVar[bool] = False
    at_deadline: ClassVar[str] = "the autopilot decides"  # completes "at the deadline …"

    army: int | None  # None is the GM
    attack: int | None = None
    serial: str = ""  # tells apart two decisions with one key that follow each other

    @property
    def key(self) -> str:
        """What is being decided. The two sides of an unplayed battle share a key."""
        return f"battle {self.attack}" if self.attack else f"{self.kind} {self.army}"


@dataclass(frozen=True, slots=True)
class Prompt:
    """What the map's panel asks and shows, and what its buttons say."""

    question: str
    hint: str
    send: str = ""
    ready: bool = False  # whether the picks may be sent
    decline: str = ""
    warning: str = ""  # that the picks leave something unused
    rule: str = ""  # if not the decision's usual rule
    given_up: str = ""  # what declining, or sending too few picks, loses for good
    positions: list[int] = field(default_factory=list)  # offered as buttons
    rolls: list[dict[str, Any]] = field(default_factory=list)  # takeover dice
    line: Sequence[Hex] = ()  # drawn on the map


@dataclass(frozen=True)
class MapDecision(Decision):
    """A decision made by picking hexes one after another. The autopilot can answer any of them.

    `picked` is always the hexes picked so far, each already checked.
    """

    on_map = True
    declinable: ClassVar[bool] = False  # by picking no hexes
    free: ClassVar[bool] = False  # costs nothing, so the order for automatic takeovers covers it

    army: int

    @abstractmethod
    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        """The hexes that may be picked next."""

    @abstractmethod
    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        """Raise Refused, with the reason and the rule, unless the hex may be picked next."""

    @abstractmethod
    def command(self, ids: Sequence[str]) -> ArmyCommand:
        """The command that answers with these picks."""

    @abstractmethod
    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        """What to ask next. `legal` is what `legal` gives for these picks."""

    def checked(self, game: Game, ids: Sequence[str]) -> list[Hex]:
        """The hexes named, each checked in the light of those before it."""
        picked: list[Hex] = []
        for hex in map(game.hex, ids):
            if hex in picked:
                raise Refused("picked-twice", f"{hex.id} is picked twice.")
            self.check(game, picked, hex)
            picked.append(hex)
        return picked

    def kept_with(self, game: Game, picked: Sequence[Hex], hex: Hex) -> list[Hex]:
        """The picks that stay when this hex is tapped. A lone pick that is enough is swapped."""
        return [] if len(picked) == 1 and not self.legal(game, picked) else list(picked)

    def preview(self, game: Game, picked: Sequence[Hex]) -> Attack | None:
        """The attack that these picks would declare, if any."""
        return None

    def suggest(self, game: Game, rng: Random | None = None, peaceful: bool = False) -> ArmyCommand:
        """The autopilot's answer. `rng` varies close calls; `peaceful` skips optional battles."""
        return self.command([hex.id for hex in self.suggest_hexes(game, rng, peaceful)])

    def suggest_hexes(
        self, game: Game, rng: Random | None = None, peaceful: bool = False
    ) -> list[Hex]:
        """The best legal hex, again and again until none is left."""
        worth = self.worths(game)
        picked: list[Hex] = []
        while legal := self.legal(game, picked):
            picked.append(best_hex(legal, worth, rng))
        return picked

    def worths(self, game: Game) -> Worths:
        """How much the autopilot wants each hex."""
        return worths(game, game.armies[self.army])

    def _only(self, ids: Sequence[str]) -> str:
        if len(ids) != 1:
            raise Refused("one-hex-needed", f"Pick exactly one hex to {self.label}.", self.rule)
        return ids[0]

    def _check_first(self, picked: Sequence[Hex]) -> None:
        if picked:
            raise Refused("too-many-hexes", "Pick only one hex.", self.rule)


class Answer(ArmyCommand):
    """A command that `perform` refuses unless a step is waiting for its army to make `answers`."""

    answers: ClassVar[type[Decision]]
