"""Paces: the order in which a campaign's steps come."""

from campaign.engine.state.game import Game, PaceName

from .by_nights import BY_NIGHTS
from .by_sheets import BY_SHEETS
from .by_turns import BY_TURNS
from .pace import Pace

__all__ = ["BY_SHEETS", "BY_TURNS", "PACES", "of"]

PACES = {PaceName.TURNS: BY_TURNS, PaceName.SHEETS: BY_SHEETS, PaceName.NIGHTS: BY_NIGHTS}


def of(game: Game) -> Pace:
    return PACES[game.pace]
