"""A club night: a turn in which nobody owes an attack (rules 12.2 and 12.7)."""

from campaign.engine.dice import Dice
from campaign.engine.nights import byes, closing, record
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Stage
from campaign.engine.state.game import Game, Phase

from . import deployment
from .scoring import mark
from .step import Step
from .turns import begin_turn


class NightStep(Step):
    phase = Phase.TURN
    decisions = (deployment.DeployDecision,)

    def begin(self, game: Game, dice: Dice) -> None:
        begin_turn(game, [])
        for army in game.order:
            army.away = False

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        """Only late joiners are ever in the queue."""
        deploys = deployment.LateDeploymentStep().enter_step(game, army, dice)
        mark(game, dice)
        return deploys

    def may_end(self, game: Game) -> bool:
        if _joiner_deploys(game):
            return True
        battles = game.attacks.values()
        return game.closing and not any(closing.holds_up(game, attack) for attack in battles)

    def end(self, game: Game, dice: Dice) -> bool:
        if _joiner_deploys(game):
            deployment.queue(game, self.phase, deployment.joiners(game))
            return False
        present = record.armies_present(game)
        for army in game.order:
            army.idle_turns = 0 if army.number in present else army.idle_turns + 1
        byes.take_hexes(game, dice)
        for attack in game.attacks.values():
            if attack.stage is Stage.DISPUTED and attack.due_turn == game.turn:
                game.emit({"kind": "dispute-carried", **attack.facts})
        return True


def _joiner_deploys(game: Game) -> bool:
    return deployment.joiner_fits(game) and deployment.in_time_for_tonight(game)
