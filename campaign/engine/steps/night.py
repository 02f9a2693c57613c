"""A club night: a turn in which nobody owes an attack (rules 12.2 and 12.7)."""

from campaign.engine.dice import Dice
from campaign.engine.state.army import Army
from campaign.engine.state.game import Game, Phase

from .step import Step
from .turns import begin_turn


class NightStep(Step):
    phase = Phase.TURN
    decisions = ()

    def begin(self, game: Game, dice: Dice) -> None:
        begin_turn(game, [])
        for army in game.order:
            army.away = False

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        return False

    def may_end(self, game: Game) -> bool:
        return game.closing
