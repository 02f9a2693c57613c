"""How far each condition had got at an appraisal. A fit tries other numbers against these."""

from typing import NamedTuple

from campaign.engine import Game
from campaign.engine.conditions.base import Goal
from campaign.engine.state.army import Army
from campaign.engine.state.factions import Aim


class Reading(NamedTuple):
    reached: list[list[float]]  # for each goal of each condition
    failed: bool


def read(game: Game) -> dict[int, dict[Aim, Reading]]:
    return {
        number: {
            aim: Reading(
                [
                    [_reached(game, army, goal) for goal in condition.goals(game.board)]
                    for condition in objective.conditions
                ],
                aim in army.failed or army.out,
            )
            for aim, objective in army.faction.objectives.items()
        }
        for number, army in game.armies.items()
    }


def _reached(game: Game, army: Army, goal: Goal) -> float:
    """On the goal's own scale, even where a setting says how much is needed."""
    progress = goal.condition.progress(game, army, goal)
    return progress.have * goal.need / progress.need
