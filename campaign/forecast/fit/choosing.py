"""Choosing the numbers that would have made a batch of campaigns fairest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

import numpy as np

from campaign.engine import Game, campaign_points
from campaign.engine.state.factions import Aim, Objective
from campaign.forecast.runs import Ending, Run

from .hindsight import Hindsight, Numbers, Outcome
from .ladders import ladders

Key = tuple[str, Aim]  # with a faction's slug

IDEAL = {Aim.PRIMARY: 0.33, Aim.SECONDARY: 0.42}
# Well inside the 10% to 70% that a fit aims for, since a batch measures a share only roughly.
COMFORT = (0.18, 0.6)
HOPELESS = 0.04  # the share at which a ladder is climbed no further
# What the search weighs against a champion's share that is e times too large or too small.
OFF_IDEAL, OUTSIDE_COMFORT, EACH_APPRAISAL = 3.0, 60.0, 0.03
# Armies play differently for other numbers, so hindsight is trusted less the further they move.
A_CHANGE, A_DOUBLING = 0.04, 0.04
MOST_SWEEPS = 8
# The standings compare the primary, the secondary, progress and hexes, in that order.
_RANK = {Aim.PRIMARY: 8, Aim.SECONDARY: 4}
_HEX = 1e-9


@dataclass(frozen=True)
class Option:
    objective: Objective
    points: Numbers  # towards the standings, by campaign and army
    cost: float


def choose(game: Game, runs: Sequence[Run], played: dict[Key, Objective]) -> dict[Key, Objective]:
    """Change one objective at a time, for as long as that makes the whole campaign fairer."""
    numbers = list(game.armies)
    columns = defaultdict(list)
    for column, army in enumerate(game.armies.values()):
        columns[army.faction.slug].append(column)
    options = {}
    for slug, aim in played:
        armies = [numbers[column] for column in columns[slug]]
        past = Hindsight(runs, armies, aim, game.board)
        first = game.armies[armies[0]].faction.objectives[aim]
        options[slug, aim] = _options(game, past, aim, first, played[slug, aim])
    chosen = {key: min(each, key=lambda option: option.cost) for key, each in options.items()}
    points = np.array([[_without_objectives(run.armies[n]) for n in numbers] for run in runs])
    for (slug, _), option in chosen.items():
        points[:, columns[slug]] += option.points
    for _ in range(MOST_SWEEPS):
        settled = True
        for key, each in options.items():
            own = columns[key[0]]
            points[:, own] -= chosen[key].points
            best = each[np.argmin([o.cost + _unfairness(points, own, o) for o in each])]
            points[:, own] += best.points
            settled &= best is chosen[key]
            chosen[key] = best
        if settled:
            break
    return {key: option.objective for key, option in chosen.items()}


def _without_objectives(ending: Ending) -> float:
    """What an army has towards the standings whatever the numbers in its objectives."""
    points = sum(each for part, each in ending.points.items() if part != "objectives")
    return points + ending.territory[-1] * _HEX


def _towards_standings(game: Game, aim: Aim, outcome: Outcome) -> Numbers:
    if game.settings.by_points:
        return np.where(outcome.complete, campaign_points.for_objective(aim, game.settings), 0.0)
    return _RANK[aim] * outcome.complete + outcome.progress


def _options(
    game: Game, past: Hindsight, aim: Aim, first: Objective, played: Objective
) -> list[Option]:
    outcomes = {played: past.outcome(played)}
    for ladder in ladders(first, game.board, past.open.shape[-1]):
        for objective in ladder:
            outcomes[objective] = past.outcome(objective)
            if outcomes[objective].share < HOPELESS:
                break
    return [
        Option(
            objective,
            _towards_standings(game, aim, outcome),
            _cost(aim, objective, outcome) + _cost_of_change(played, objective),
        )
        for objective, outcome in outcomes.items()
    ]


def _cost(aim: Aim, objective: Objective, outcome: Outcome) -> float:
    share = outcome.share
    outside = max(0, 2 * (COMFORT[0] - share), share - COMFORT[1])
    extra_appraisals = max(condition.appraisals for condition in objective.conditions) - 1
    return (
        OFF_IDEAL * (share - IDEAL[aim]) ** 2
        + OUTSIDE_COMFORT * outside**2
        + EACH_APPRAISAL * extra_appraisals
    )


def _cost_of_change(played: Objective, objective: Objective) -> float:
    pairs = zip(played.conditions, objective.conditions, strict=True)
    doublings = sum(abs(log2(new.amount / old.amount)) for old, new in pairs)
    return A_CHANGE * (objective != played) + A_DOUBLING * doublings


def _unfairness(points: Numbers, own: list[int], option: Option) -> float:
    """How far the armies would be from being champion equally often."""
    points = points.copy()
    points[:, own] += option.points
    wins = np.bincount(points.argmax(1), minlength=points.shape[1]) + 1
    return float((np.log(wins / wins.mean()) ** 2).sum())
