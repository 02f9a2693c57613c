"""The versions of an objective that a fit may choose among, from the easiest to the hardest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from campaign.engine.conditions.base import Condition
from campaign.engine.conditions.hexes import HoldShare
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Objective

# Round numbers, at most a tenth apart: 1 to 19, then 20, 22, 24… 50, 55… 100, 110…
TOTALS = [*range(1, 10)] + [
    figures * 10**zeros
    for zeros in range(5)
    for figures in (*range(10, 20), *range(20, 50, 2), *range(50, 100, 5))
]
# With so few hexes to count, one more is too big a step. Holding them for longer is a smaller one.
FEW_HEXES = 12


def ladders(objective: Objective, board: Board, appraisals: int) -> Iterator[Iterator[Objective]]:
    """A ladder for each condition that may last, and each number of appraisals in a row.

    Each rung raises one amount a step. The amounts keep the proportions that they have now, as
    nearly as whole numbers allow.
    """
    conditions = objective.conditions
    amounts = [_amounts(condition, objective, board) for condition in conditions]
    steps = sorted(
        (amount / conditions[index].amount, index, amount)
        for index, each in enumerate(amounts)
        for amount in each[1:]
    )

    def ladder(lasting: Condition | None, in_a_row: int) -> Iterator[Objective]:
        rung = [
            _version(condition, each[0], in_a_row if condition is lasting else 1)
            for condition, each in zip(conditions, amounts, strict=True)
        ]
        yield replace(objective, conditions=tuple(rung))
        for _, index, amount in steps:
            rung[index] = _version(conditions[index], amount, rung[index].appraisals)
            yield replace(objective, conditions=tuple(rung))

    yield ladder(None, 1)
    for condition in conditions:
        if _may_last(condition, board):
            yield from (ladder(condition, in_a_row) for in_a_row in range(2, appraisals + 1))


def _version(condition: Condition, amount: int, appraisals: int) -> Condition:
    return replace(condition.with_amount(amount), appraisals=appraisals)


def _amounts(condition: Condition, objective: Objective, board: Board) -> list[int]:
    """Every amount that asks for something different and is possible on this map, lowest first."""
    if "amount" not in condition.uses:
        return [condition.amount]
    if condition.is_tally:
        return sorted({condition.amount, *TOTALS})
    goals = condition.goals(board)
    most = min(condition.measure(goal.hexes) for goal in goals)
    if not most:
        return [condition.amount]
    if not isinstance(condition, HoldShare):
        fewest = min(most, 1 + _asked_already(condition, objective, board))
        return list(range(fewest, most + 1))

    def needs(percent: int) -> list[int]:
        share = replace(condition, amount=percent)
        return [share.needed(goal.hexes) for goal in goals]

    def roundness(percent: int) -> tuple[bool, ...]:
        return percent == condition.amount, *(percent % step == 0 for step in (50, 10, 5, 1))

    return [max(list(same)[::-1], key=roundness) for _, same in groupby(range(1, 101), needs)]


def _asked_already(condition: Condition, objective: Objective, board: Board) -> int:
    """How many of the condition's hexes the others ask for one by one, such as the Master hex."""
    if objective.any_condition:
        return 0
    named = {
        goal.hexes[0]
        for other in objective.conditions
        if other is not condition and other.stage == condition.stage
        for goal in other.goals(board)
        if len(goal.hexes) == 1
    }
    return min(len(named.intersection(goal.hexes)) for goal in condition.goals(board))


def _may_last(condition: Condition, board: Board) -> bool:
    """Whether it may be asked for at several appraisals in a row."""
    if "appraisals" not in condition.uses:
        return False
    size = max(len(goal.hexes) for goal in condition.goals(board))
    return condition.appraisals > 1 or 0 < size <= FEW_HEXES
