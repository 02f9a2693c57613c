"""The conditions about the armies that are marked as targets (8.5)."""

from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, World
from campaign.engine.state.game import Game
from campaign.engine.state.settings import Settings
from campaign.engine.words import plural

from .base import Condition, Details, Goal, Progress
from .tallies import Tally


class TargetsFall(Condition):
    kind = "marked"
    label = "Make its targets fail an objective or get knocked out"
    uses = ()

    @classmethod
    def obstacle(cls, settings: Settings) -> str:
        if settings.has_failstates or settings.elimination:
            return ""
        return "with these settings no objective can fail, and no army can be knocked out"

    def progress(self, game: Game, army: Army, goal: Goal) -> Progress:
        targets = len(army.marked)
        need = max(1, min(targets, game.settings.marked_needed or targets))
        return Progress(goal, sum(_fallen(game.armies[n]) for n in army.marked), need)

    def describe(self, board: Board, world: World | None = None) -> str:
        return "Make your targets fail an objective or get knocked out"

    def describe_fully(self, board: Board, settings: Settings) -> str:
        return f"{self.describe(board)} ({settings.marked_needed or 'all'} of them)"

    def details(self, game: Game, army: Army, goal: Goal) -> Details:
        return Details(targets=[(n, _fallen(game.armies[n])) for n in army.marked])


class BeatTargets(Tally):
    kind = "target-wins"
    label = "Win a number of battles against its targets"
    name, noun, verb = "wins against targets", "win", "scored"

    @staticmethod
    def total(army: Army) -> int:
        return army.target_wins

    @staticmethod
    def correct(army: Army, total: int, lord: str) -> None:
        army.target_wins = total

    def describe(self, board: Board, world: World | None = None) -> str:
        return f"Win {plural(self.amount, 'battle')} against your targets"

    def details(self, game: Game, army: Army, goal: Goal) -> Details:
        if army.faction.counts(TargetsFall):  # which lists them already
            return Details()
        return Details(targets=[(n, False) for n in army.marked])


def has_targets(army: Army) -> bool:
    return army.faction.counts(TargetsFall) or army.faction.counts(BeatTargets)


def _fallen(army: Army) -> bool:
    return bool(army.failed) or army.out
