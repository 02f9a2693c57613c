"""Completing objectives (7.5, 8.9), and marking armies for one (8.5)."""

from campaign.engine.conditions import streaks
from campaign.engine.conditions.marked import has_targets
from campaign.engine.conditions.objectives import is_open, is_reached, open_stages, stage_met
from campaign.engine.dice import Dice, draw
from campaign.engine.state.army import Army
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game


def score(game: Game) -> None:
    for army in game.order:
        for aim, objective in army.faction.objectives.items():
            for condition in objective.conditions:
                if condition.appraisals > 1 and is_open(army, aim):
                    streaks.extend(game, army, condition)
            _score(game, army, aim, tallies_only=False)


def score_tallies(game: Game, army: Army) -> None:
    """A tally does not wait for an appraisal."""
    for aim in army.faction.aims_with_tallies:
        _score(game, army, aim, tallies_only=True)


def rescore_tallies(game: Game, army: Army) -> None:
    """After a tally is corrected: a stage that rests on tallies alone follows it down too."""
    for aim, objective in army.faction.objectives.items():
        for stage, conditions in objective.stages.items():
            only_tallies = all(condition.is_tally for condition in conditions)
            done = army.stages.get(aim, [])
            if only_tallies and stage in done and not stage_met(game, army, aim, stage):
                done.remove(stage)
                army.completed = [other for other in army.completed if other is not aim]
                game.emit({"kind": "objective-reopened", "player": army.number, "aim": aim})
    score_tallies(game, army)


def _met_by_tallies(game: Game, army: Army, aim: Aim, stage: int) -> bool:
    objective = army.faction.objectives[aim]
    enough = any if objective.any_condition else all
    return enough(
        each.is_tally and is_reached(game, army, each) for each in objective.stages[stage]
    )


def _score(game: Game, army: Army, aim: Aim, *, tallies_only: bool) -> None:
    met = _met_by_tallies if tallies_only else stage_met
    stages = army.faction.objectives[aim].stages
    while newly := [s for s in open_stages(army, aim) if met(game, army, aim, s)]:
        army.stages[aim] = sorted(army.stages.get(aim, []) + newly)
        for stage in newly if len(stages) > 1 else ():
            game.emit(
                {"kind": "stage-completed", "player": army.number, "aim": aim, "stage": stage}
            )
    if stages and is_open(army, aim) and not open_stages(army, aim):
        army.completed.append(aim)
        game.emit({"kind": "objective-completed", "player": army.number, "aim": aim})


def mark(game: Game, dice: Dice) -> None:
    """Give their marked armies to whoever needs them and has none yet."""
    playing = sorted(army.number for army in game.order)
    for army in game.order:
        if not army.marked and has_targets(army):
            others = [number for number in playing if number != army.number]
            half = (len(others) + 1) // 2
            army.marked = sorted(draw(dice, f"marked, player {army.number}", others, half))
            game.emit({"kind": "marked", "player": army.number, "players": list(army.marked)})
