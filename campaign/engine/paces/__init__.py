"""Paces: the order in which a campaign's steps come."""

from campaign.engine.state.game import Game

from .by_turns import BY_TURNS
from .pace import Pace

PACES = [BY_TURNS]


def of(game: Game) -> Pace:
    return BY_TURNS
