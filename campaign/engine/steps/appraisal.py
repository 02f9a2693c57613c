"""The start and the end of a tactical appraisal (rules 7.1 and 7.5)."""

from campaign.engine.battle import loans
from campaign.engine.dice import Dice
from campaign.engine.ground import artifacts
from campaign.engine.state.appraisal import AppraisalPart
from campaign.engine.state.game import Game

from . import ending, scoring


def begin(game: Game) -> None:
    game.appraisal += 1
    game.emit({"kind": "appraisal-began", "appraisal": game.appraisal, "turn": game.turn})
    for hex in game.board.hexes.values():
        hex.storm = hex.fortified = False
    for army in game.armies.values():
        army.part = AppraisalPart()
    if game.settings.appraisals_count and game.settings.use_confirmed_control:
        _count_as_held(game)


def _count_as_held(game: Game) -> None:
    """An appraisal counts as one defence of every hex (rule 6.1)."""
    for army in game.order:
        held = game.hexes_of(army.number)
        for hex in held:
            hex.held += 1
        if confirmed := [hex.id for hex in held if hex.held == game.settings.confirmed_at]:
            game.emit({"kind": "confirmed", "player": army.number, "hexes": confirmed})


def end(game: Game, dice: Dice) -> None:
    scoring.score(game)
    loans.end_all(game)
    if why := ending.why_it_ends(game):
        ending.end(game, why, dice)
    else:
        artifacts.place(game, dice.roll(f"appraisal {game.appraisal}, artifacts", 3), dice)
