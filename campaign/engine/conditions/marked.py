"""The condition that is met when the armies marked as targets fall (8.5)."""

from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, World
from campaign.engine.state.game import Game
from campaign.engine.state.settings import Settings

from .base import Condition, Details, Goal, Progress


class TargetsFall(Condition):
    kind = "marked"
    label = "Make its targets fail an objective or get knocked out"
    uses = ()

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


def _fallen(army: Army) -> bool:
    return bool(army.failed) or army.out
