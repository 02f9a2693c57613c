"""The start of a tactical appraisal (7.1)."""

from campaign.engine.dice import Dice
from campaign.engine.state.game import Game

from . import turn_order


def begin(game: Game, dice: Dice) -> None:
    game.appraisal += 1
    game.emit({"kind": "appraisal-began", "appraisal": game.appraisal, "turn": game.turn})
    for hex in game.board.hexes.values():
        hex.storm = hex.fortified = False
    for army in game.armies.values():
        army.takeovers = []
        army.barge_used = False
        army.confirmed_attacked = []
        army.failstates_fought = []
    if game.settings.appraisals_count:
        _count_as_held(game)
    turn_order.begin(game, dice)


def _count_as_held(game: Game) -> None:
    """6.1"""
    for army in game.order:
        held = game.hexes_of(army.number)
        for hex in held:
            hex.held += 1
        if confirmed := [hex.id for hex in held if hex.held == game.settings.confirmed_at]:
            game.emit({"kind": "confirmed", "player": army.number, "hexes": confirmed})
