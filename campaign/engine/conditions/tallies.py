"""The kinds of condition that count an army's deeds (8.9)."""

from abc import abstractmethod
from typing import ClassVar

from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, World
from campaign.engine.state.game import Game
from campaign.engine.state.settings import Settings
from campaign.engine.words import comparable, listed, plural

from .base import Condition, Details, Goal, Progress

MAX_LORD_NAME = 60


class Tally(Condition):
    """A total that the army keeps, and that a GM can correct."""

    uses = ("amount", "tiers")
    is_tally = True
    name: ClassVar[str]  # of the total: "souls"
    noun: ClassVar[str]  # for the chronicle: "soul"
    verb: ClassVar[str]  # for the chronicle: "reaped"

    @staticmethod
    @abstractmethod
    def total(army: Army) -> int: ...

    @staticmethod
    @abstractmethod
    def correct(army: Army, total: int, lord: str) -> None: ...

    @classmethod
    def total_in_words(cls, army: Army) -> str:
        return str(cls.total(army))

    def progress(self, game: Game, army: Army, goal: Goal) -> Progress:
        return Progress(goal, self.total(army), goal.need)

    def describe_fully(self, board: Board, settings: Settings) -> str:
        endings = f", with better endings at {listed(self.tiers)}" if self.tiers else ""
        return self.describe(board) + endings

    def errors(self) -> dict[str, str]:
        amounts = [self.amount, *self.tiers]
        if amounts == sorted(set(amounts)):
            return {}
        return {"tiers": f"Each must be above the one before, and above {self.amount}."}


class TakeSouls(Tally):
    kind = "souls"
    label = "Take a number of souls"
    name, noun, verb = "souls", "soul", "reaped"
    is_lore = True

    @staticmethod
    def total(army: Army) -> int:
        return army.souls

    @staticmethod
    def correct(army: Army, total: int, lord: str) -> None:
        army.souls = total

    def describe(self, board: Board, world: World | None = None) -> str:
        return f"Take {plural(self.amount, 'soul')}"


class SlayHqs(Tally):
    """Each lord has a total of their own, and the highest counts."""

    kind = "hqs-slain"
    label = "Slay a number of Primary HQs with one lord"
    name, noun, verb = "Primary HQs slain", "Primary HQ", "slew"

    @staticmethod
    def total(army: Army) -> int:
        return max(army.hqs_slain.values(), default=0)

    @staticmethod
    def correct(army: Army, total: int, lord: str) -> None:
        check_lord(lord)
        set_hqs(army, lord_named(army, lord), total)

    @classmethod
    def total_in_words(cls, army: Army) -> str:
        return listed(f"{count} by {lord}" for lord, count in army.hqs_slain.items()) or "none"

    def describe(self, board: Board, world: World | None = None) -> str:
        role = board.terms.primary_hq
        slain = role if self.amount == 1 else role.plural
        return f"Slay {self.amount} enemy {slain} in close combat with one lord"

    def details(self, game: Game, army: Army, goal: Goal) -> Details:
        return Details(totals=sorted(army.hqs_slain.items(), key=lambda lord: -lord[1]))


def check_lord(name: str) -> None:
    if not 0 < len(name.strip()) <= MAX_LORD_NAME:
        raise Refused(
            "lord-not-named",
            f"Name the lord who slew them, in up to {MAX_LORD_NAME} characters.",
            "8.2",
        )


def lord_named(army: Army, name: str) -> str:
    """The lord's name as it was first written, whatever its case, spacing and apostrophes now."""
    name = " ".join(name.split())
    return next((lord for lord in army.hqs_slain if comparable(lord) == comparable(name)), name)


def set_hqs(army: Army, lord: str, count: int) -> None:
    if count > 0:
        army.hqs_slain[lord] = count
    else:
        army.hqs_slain.pop(lord, None)
