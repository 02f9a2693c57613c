"""Clearing away what is left of a part of the rules that the GM has switched off."""

from campaign.engine.battle import loans
from campaign.engine.state.game import Game


def drop_what_is_off(game: Game) -> None:
    """It follows every change, because an amendment or a void can bring such things back."""
    settings = game.settings
    if not settings.use_artifacts:
        for hex in game.board.hexes.values():
            hex.artifact = False
        for army in game.armies.values():
            army.artifacts = []
    if not settings.use_confirmed_control:
        for hex in game.board.hexes.values():
            hex.held = 0
    if not settings.use_counters:
        for hex in game.board.hexes.values():
            hex.storm = hex.fortified = False
    if not settings.allows_loans:
        loans.end_all(game)
