"""Rolling on the GM's own table of missions (rule 4.7)."""

from campaign.engine.dice import Dice
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.game import Game


def roll_for_new_battles(game: Game, dice: Dice) -> None:
    if not game.missions:
        return
    sides = len(game.missions)
    for attack in filter(_needs_one, game.attacks.values()):
        die = dice.roll(f"{attack.place}, table of missions", sides)
        attack.table_mission = mission = game.missions[die - 1]
        game.emit(
            {
                "kind": "mission-drawn",
                **attack.facts,
                "name": mission.name,
                "die": die,
                "sides": sides,
            }
        )


def _needs_one(attack: Attack) -> bool:
    """A battle whose rolls have begun is already on the table."""
    begun = attack.stage is not Stage.DECLARED or attack.rolls or attack.mission
    return not (attack.table_mission or begun or attack.between_team_mates)
