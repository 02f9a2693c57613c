"""How campaigns that have been played would have ended, had an objective had other numbers.

This scores as the engine does, but for all the campaigns at once. It cannot know how the armies
would have played for the other numbers, so a fit plays again after each choice.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from campaign.engine.conditions.base import Condition
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Aim, Objective, StageOrder
from campaign.forecast.runs import Run

Flags = NDArray[np.bool_]
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Outcome:
    """Both are by campaign and army."""

    complete: Flags
    progress: Numbers

    @property
    def share(self) -> float:
        return float(self.complete.mean())


class Hindsight:
    """One objective of the armies of one faction. Arrays are by campaign, army and appraisal."""

    def __init__(self, runs: Sequence[Run], armies: list[int], aim: Aim, board: Board) -> None:
        self.board = board
        longest = max(len(run.armies[armies[0]].readings) for run in runs)
        # A campaign that ended early keeps its last reading.
        readings = [
            [each[min(n, len(each) - 1)][aim] for n in range(longest)]
            for each in (run.armies[army].readings for run in runs for army in armies)
        ]
        shape = (len(runs), len(armies), longest)
        self.open: Flags = np.reshape([[not r.failed for r in each] for each in readings], shape)
        self.reached: list[Numbers] = [
            np.reshape([[r.reached[index] for r in each] for each in readings], (*shape, -1))
            for index in range(len(readings[0][0].reached))
        ]
        self._known: dict[tuple[int, Condition], tuple[Flags, Numbers]] = {}

    def outcome(self, objective: Objective) -> Outcome:
        stages: dict[int, list[tuple[Flags, Numbers]]] = {stage: [] for stage in objective.stages}
        for key in enumerate(objective.conditions):
            if key not in self._known:
                self._known[key] = self._condition(*key)
            stages[key[1].stage].append(self._known[key])
        all_done, progress = np.ones_like(self.open), []
        for stage, conditions in stages.items():
            each_met, shares = np.array([c[0] for c in conditions]), [c[1] for c in conditions]
            met = self.open & (each_met.any(0) if objective.any_condition else each_met.all(0))
            if _waits(objective, stage):
                met &= all_done
            done = np.logical_or.accumulate(met, axis=-1)
            all_done &= done
            share = np.max(shares, 0) if objective.any_condition else np.mean(shares, 0)
            progress.append(np.where(done[..., -1], 1, share))
        complete = all_done[..., -1]
        return Outcome(complete, np.mean(progress, 0) * (complete | self.open[..., -1]))

    def _condition(self, index: int, condition: Condition) -> tuple[Flags, Numbers]:
        """Whether it was met at each appraisal, and its progress at the end."""
        needs = [goal.need for goal in condition.goals(self.board)]
        shares = np.minimum(1, self.reached[index] / needs)
        met, last = (shares == 1).all(-1), shares[..., -1, :]
        if condition.appraisals == 1:
            return met, last.mean(-1)
        streak = met.astype(int)
        for appraisal in range(1, streak.shape[-1]):
            streak[..., appraisal] *= streak[..., appraisal - 1] + 1
        so_far = np.minimum(1, streak[..., -1] / condition.appraisals)
        return streak >= condition.appraisals, (last.sum(-1) + so_far) / (len(needs) + 1)


def _waits(objective: Objective, stage: int) -> bool:
    if objective.stage_order is StageOrder.LAST_WAITS:
        return stage == max(objective.stages)
    return objective.stage_order is StageOrder.IN_ORDER
