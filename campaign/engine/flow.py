"""Running on from one decision to the next."""

from campaign.engine.state.game import Game, Phase

from . import paces
from .battle import mission_table, outcomes, players
from .commands import Command
from .decisions import Answer
from .dice import Dice
from .events import Event
from .owed import check_owed
from .steps import ending
from .switches import drop_what_is_off


def perform(game: Game, command: Command, dice: Dice) -> list[Event]:
    """Carry the command out, or raise Refused with the game untouched."""
    if isinstance(command, Answer):
        check_owed(game, command)
    command.apply(game, dice)
    return _to_next_decision(game, dice)


def advance(game: Game, dice: Dice) -> list[Event]:
    """Follow an edit or a rewind. Unlike a command, either may leave a battle without a player."""
    players.drop_leavers(game)
    return _to_next_decision(game, dice)


def _to_next_decision(game: Game, dice: Dice) -> list[Event]:
    """Drop what has become impossible, and run on until someone owes a decision."""
    drop_what_is_off(game)
    while game.phase not in (Phase.SETUP, Phase.ENDED) and _run_on(game, dice):
        pass
    mission_table.roll_for_new_battles(game, dice)
    events, game.events = game.events, []
    return events


def _run_on(game: Game, dice: Dice) -> bool:
    """Move play on by one army or one step. False if it must wait."""
    outcomes.close_impossible_battles(game, dice)
    if ending.one_is_left(game):
        ending.end(game, "last-player", dice)
        return True
    pace = paces.of(game)
    step = pace.step(game)
    for army in step.acting(game):
        gone = army.out or not step.is_on(game)
        if gone or not (step.waits_for_battle(game) or step.enter_step(game, army, dice)):
            step.pass_over(game, army)
            return True
    if game.queue or not step.may_end(game):
        return False
    if step.end(game, dice):
        pace.next_step(game, dice)
    return True
