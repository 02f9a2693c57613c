"""The campaign's rules: plain Python, with no Django, no clock and no I/O."""

from campaign.engine.state.game import Game, Phase

from .decisions import Decision, MapDecision
from .flow import advance, perform
from .owed import pending
from .refused import Refused

__all__ = ["Decision", "Game", "MapDecision", "Phase", "Refused", "advance", "pending", "perform"]
