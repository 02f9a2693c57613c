"""One army's objectives and campaign points, as short as the map's panel needs them."""

from dataclasses import dataclass
from typing import Any

from campaign.engine import campaign_points
from campaign.engine.battle.tiles import stormed
from campaign.engine.conditions.objectives import blocking_hexes, open_stages, stage_progress
from campaign.engine.state.army import Army
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game, Phase
from campaign.standings.points import sources


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    have: int
    need: int
    stormed: list[str]


@dataclass(frozen=True, slots=True)
class AimProgress:
    title: str
    state: str  # complete, failed, blocked, or nothing
    steps: list[Step]


def aims(game: Game, army: Army) -> list[AimProgress]:
    return [_progress(game, army, aim) for aim in army.faction.objectives]


def own_points(game: Game, army: int) -> dict[str, Any]:
    if not game.settings.by_points or game.phase == Phase.SETUP:
        return {}
    points = campaign_points.of_armies(game)[army]
    return {"own_points": points, "point_sources": sources(points)}


def _progress(game: Game, army: Army, aim: Aim) -> AimProgress:
    title = aim.capitalize()
    if aim in army.completed + army.failed:
        return AimProgress(title, "complete" if aim in army.completed else "failed", [])
    objective = army.faction.objectives[aim]
    if len(objective.stages) > 1:
        title += f" · {len(army.stages.get(aim, ()))} of {len(objective.stages)} stages done"
    if objective.any_condition:
        title += " · any one is enough"
    steps = [
        Step(
            each.goal.condition.describe(game.board, each.goal.world),
            each.have,
            each.need,
            stormed(army.number, each.goal.hexes),
        )
        for stage in open_stages(army, aim)
        for condition in stage_progress(game, army, aim, stage)
        for each in condition
    ]
    return AimProgress(title, "blocked" if blocking_hexes(game, army, aim) else "", steps)
