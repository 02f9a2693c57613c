"""One player's objectives, as short as the panel needs them. The standings have the rest."""

from dataclasses import dataclass

from campaign.engine.battle.tiles import stormed
from campaign.engine.conditions.objectives import blocking_hexes, open_stages, stage_progress
from campaign.engine.conditions.progress import describe
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game, Player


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


def aims(game: Game, player: Player) -> list[AimProgress]:
    return [_progress(game, player, aim) for aim in player.faction.objectives]


def _progress(game: Game, player: Player, aim: Aim) -> AimProgress:
    title = aim.capitalize()
    if aim in player.completed + player.failed:
        return AimProgress(title, "complete" if aim in player.completed else "failed", [])
    objective = player.faction.objectives[aim]
    if len(objective.stages) > 1:
        title += f" · {len(player.stages.get(aim, ()))} of {len(objective.stages)} stages done"
    if objective.any_condition:
        title += " · any one"
    steps = [
        Step(
            describe(game.board, each.goal.condition, each.goal.world),
            each.have,
            each.need,
            stormed(player.number, each.goal.hexes),
        )
        for stage in open_stages(player, aim)
        for condition in stage_progress(game, player, aim, stage)
        for each in condition
    ]
    return AimProgress(title, "blocked" if blocking_hexes(game, player, aim) else "", steps)
