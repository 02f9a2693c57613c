"""Completing objectives (7.5, 8.9), and marking players for one (8.5)."""

from campaign.engine.conditions.objectives import is_open, open_stages, stage_met, stage_progress
from campaign.engine.dice import Dice, draw
from campaign.engine.events import Happening
from campaign.engine.state.factions import TALLIES, Aim, ConditionKind
from campaign.engine.state.game import Game, Player


def score(game: Game) -> None:
    for player in game.order:
        for aim in player.faction.objectives:
            _score(game, player, aim, tallies_only=False)


def score_tallies(game: Game, player: Player) -> None:
    """A tally does not wait for an appraisal."""
    for aim in player.faction.objectives:
        if _has_tally(player, aim):
            _score(game, player, aim, tallies_only=True)


def rescore_tallies(game: Game, player: Player) -> None:
    """After a tally is corrected: a stage that rests on tallies alone follows it down too."""
    for aim, objective in player.faction.objectives.items():
        for stage, conditions in objective.stages.items():
            only_tallies = all(condition.kind in TALLIES for condition in conditions)
            done = player.stages.get(aim, [])
            if only_tallies and stage in done and not stage_met(game, player, aim, stage):
                done.remove(stage)
                player.completed = [other for other in player.completed if other is not aim]
                game.emit(Happening.OBJECTIVE_REOPENED, player=player.number, aim=aim)
    score_tallies(game, player)


def _has_tally(player: Player, aim: Aim) -> bool:
    return any(c.kind in TALLIES for c in player.faction.objectives[aim].conditions)


def _met_by_tallies(game: Game, player: Player, aim: Aim, stage: int) -> bool:
    enough = any if player.faction.objectives[aim].any_condition else all
    rows = stage_progress(game, player, aim, stage)
    return enough(row[0].met and row[0].goal.condition.kind in TALLIES for row in rows)


def _score(game: Game, player: Player, aim: Aim, *, tallies_only: bool) -> None:
    met = _met_by_tallies if tallies_only else stage_met
    stages = player.faction.objectives[aim].stages
    while newly := [s for s in open_stages(player, aim) if met(game, player, aim, s)]:
        player.stages[aim] = sorted(player.stages.get(aim, []) + newly)
        for stage in newly if len(stages) > 1 else ():
            game.emit(Happening.STAGE_COMPLETED, player=player.number, aim=aim, stage=stage)
    if stages and is_open(player, aim) and not open_stages(player, aim):
        player.completed.append(aim)
        game.emit(Happening.OBJECTIVE_COMPLETED, player=player.number, aim=aim)


def mark(game: Game, dice: Dice) -> None:
    """Give their marked players to whoever needs them and has none yet."""
    playing = sorted(player.number for player in game.order)
    for player in game.order:
        if not player.marked and player.faction.counts(ConditionKind.MARKED):
            others = [number for number in playing if number != player.number]
            half = (len(others) + 1) // 2
            player.marked = sorted(draw(dice, f"marked, player {player.number}", others, half))
            game.emit(Happening.MARKED, player=player.number, players=list(player.marked))
