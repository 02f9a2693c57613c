"""Where an army stands on an objective: its stages, its progress, and what blocks it (6.3)."""

from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim, StageOrder
from campaign.engine.state.game import Game

from .base import Condition, Goal, Progress
from .streaks import progress_of


def is_open(army: Army, aim: Aim) -> bool:
    return aim in army.faction.objectives and aim not in army.completed and aim not in army.failed


def open_stages(army: Army, aim: Aim) -> list[int]:
    """The stages that can be completed now."""
    if not is_open(army, aim):
        return []
    objective = army.faction.objectives[aim]
    done = army.stages.get(aim, ())
    left = [stage for stage in objective.stages if stage not in done]
    if objective.stage_order is StageOrder.IN_ORDER:
        return left[:1]
    if objective.stage_order is StageOrder.LAST_WAITS and len(left) > 1:
        return [stage for stage in left if stage != max(objective.stages)]
    return left


def stage_progress(game: Game, army: Army, aim: Aim, stage: int) -> list[list[Progress]]:
    """For each condition of the stage, the progress of each of its goals."""
    return [progress_of(game, army, each) for each in army.faction.objectives[aim].stages[stage]]


def stage_met(game: Game, army: Army, aim: Aim, stage: int) -> bool:
    objective = army.faction.objectives[aim]
    enough = any if objective.any_condition else all
    return enough(is_reached(game, army, each) for each in objective.stages[stage])


def is_reached(game: Game, army: Army, condition: Condition) -> bool:
    return all(progress.met for progress in progress_of(game, army, condition))


def is_met(game: Game, army: Army, aim: Aim) -> bool:
    """Whether scoring now would find the objective complete."""
    if not is_open(army, aim):
        return aim in army.completed
    done = army.stages.get(aim, ())
    stages = army.faction.objectives[aim].stages
    return bool(stages) and all(s in done or stage_met(game, army, aim, s) for s in stages)


def share(game: Game, army: Army, aim: Aim) -> float:
    """Progress from 0 to 1: the mean over stages, and within a stage over its conditions."""
    if not is_open(army, aim):
        return float(aim in army.completed)
    objective = army.faction.objectives[aim]
    shares = []
    for stage in objective.stages:
        each = [_mean([p.share for p in row]) for row in stage_progress(game, army, aim, stage)]
        now = max(each) if objective.any_condition else _mean(each)
        shares.append(1.0 if stage in army.stages.get(aim, ()) else now)
    return _mean(shares)


def _mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else 0.0


def blocking_hexes(game: Game, army: Army, aim: Aim) -> list[Hex]:
    """Others' confirmed hexes that match a condition which cannot be met without them."""
    return _in_the_way(game, army, aim, game.settings.confirmed_at)


def threatened_hexes(game: Game, army: Army, aim: Aim) -> list[Hex]:
    """Hexes that the objective needs, and that are one attack from being confirmed by another."""
    if not game.settings.use_confirmed_control:
        return []
    nearly = game.settings.confirmed_at - 1
    return [hex for hex in _in_the_way(game, army, aim, nearly) if hex.held == nearly]


def _in_the_way(game: Game, army: Army, aim: Aim, held: int) -> list[Hex]:
    found: list[Hex] = []
    for stage in open_stages(army, aim):
        objective = army.faction.objectives[aim]
        each = [
            [hex for goal in condition.goals(game.board) for hex in _blockers(goal, army, held)]
            for condition in objective.stages[stage]
        ]
        if all(each) or not objective.any_condition:
            found += [hex for hexes in each for hex in hexes]
    return list(dict.fromkeys(found))


def _blockers(goal: Goal, army: Army, held: int) -> list[Hex]:
    """Others' hexes with at least so many defences, if the goal is out of reach without them."""
    hexes = goal.hexes if goal.condition.needs_hexes else []
    lost = [hex for hex in hexes if hex.held >= held and hex.owner not in (None, army.number)]
    if not lost:
        return []
    measure, rest = goal.condition.measure, set(hexes).difference(lost)
    return lost if measure(rest) < goal.need <= measure(hexes) else []
