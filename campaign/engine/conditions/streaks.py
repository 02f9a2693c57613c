"""Meeting a condition at several appraisals in a row (8.10)."""

from dataclasses import dataclass, field

from campaign.engine.state.army import Army
from campaign.engine.state.board import Board, World
from campaign.engine.state.game import Game

from .base import Condition, Goal, Progress


@dataclass(frozen=True)
class Streak(Condition):
    """The last goal of a condition that must be met at several appraisals. It is never stored."""

    of: Condition = field(kw_only=True)

    def progress(self, game: Game, army: Army, goal: Goal) -> Progress:
        run = army.streaks.get(_key(self.of), [])
        # The appraisal under way may yet add to the run.
        unbroken = bool(run) and run[-1] >= game.appraisal - game.in_appraisal
        return Progress(goal, len(run) if unbroken else 0, goal.need)

    def describe(self, board: Board, world: World | None = None) -> str:
        return "Appraisals in a row so far"


def progress_of(game: Game, army: Army, condition: Condition) -> list[Progress]:
    """The progress of each of the condition's goals, and then of its streak if it needs one."""
    each = [condition.progress(game, army, goal) for goal in condition.goals(game.board)]
    if condition.appraisals > 1:
        streak = Streak(condition.appraisals, of=condition)
        each.append(streak.progress(game, army, *streak.goals(game.board)))
    return each


def extend(game: Game, army: Army, condition: Condition) -> None:
    """Count this appraisal if the condition is met. It counts once, however often it is scored."""
    if not all(condition.progress(game, army, goal).met for goal in condition.goals(game.board)):
        return
    run = army.streaks.get(_key(condition), [])
    if game.appraisal not in run:
        army.streaks[_key(condition)] = [
            *(run if game.appraisal - 1 in run else []),
            game.appraisal,
        ]


def _key(condition: Condition) -> str:
    """It is stored. A GM who changes what must be held starts the count again."""
    c = condition
    return " ".join(
        str(part) for part in (c.kind, c.amount, c.tile, c.scope, c.world, c.hex) if part
    )
