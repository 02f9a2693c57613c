"""The start of a tactical appraisal (7.1)."""

from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.state.game import Game

from . import turn_order


def begin(game: Game, dice: Dice) -> None:
    game.appraisal += 1
    game.emit(Happening.APPRAISAL_BEGAN, appraisal=game.appraisal, turn=game.turn)
    for hex in game.board.hexes.values():
        hex.storm = hex.fortified = False
    for player in game.players.values():
        player.takeovers = []
        player.barge_used = False
        player.confirmed_attacked = []
        player.failstates_fought = []
    if game.settings.appraisals_count:
        _count_as_held(game)
    turn_order.begin(game, dice)


def _count_as_held(game: Game) -> None:
    """6.1"""
    for player in game.order:
        held = game.hexes_of(player.number)
        for hex in held:
            hex.held += 1
        if confirmed := [hex.id for hex in held if hex.held == game.settings.confirmed_at]:
            game.emit(Happening.CONFIRMED, player=player.number, hexes=confirmed)
