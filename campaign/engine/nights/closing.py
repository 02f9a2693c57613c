"""Closing a club night's turn, which waits for nobody (rule 12.7).

`CloseTurn` only begins it. Whoever runs the game then gives the `answer` to each decision that is
left, so that every result and claim has a command of its own.
"""

from dataclasses import dataclass

from campaign.engine.battle.reports import Confirm, ConfirmDecision, ReportDecision, Void
from campaign.engine.commands import Command, GmCommand
from campaign.engine.decisions import Decision, MapDecision
from campaign.engine.dice import Dice
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.game import Game

from .games import check_night_is_open


def holds_up(game: Game, attack: Attack) -> bool:
    """Whether the battle must be dealt with now. Any other is carried into the next turn."""
    if attack.stage is Stage.DECLARED:
        return attack.due_turn <= game.turn
    return attack.stage is not Stage.DISPUTED


def answer(game: Game, decision: Decision) -> Command | None:
    attack = game.attacks.get(decision.attack or 0)
    if not game.closing or not attack or not holds_up(game, attack):
        return None
    if isinstance(decision, ReportDecision):
        return Void(attack.number)
    if isinstance(decision, ConfirmDecision):
        return Confirm(decision.army or 0, attack.number)
    assert isinstance(decision, MapDecision)
    return decision.suggest(game)


@dataclass
class CloseTurn(GmCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        check_night_is_open(game, "12.7")
        game.closing, game.challenges = True, []
        game.emit({"kind": "turn-closed", "turn": game.turn})
