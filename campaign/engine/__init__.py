"""The campaign's rules: plain Python, with no Django, no clock and no I/O."""

from campaign.engine.state.game import Game, Phase

from .decisions import Decision, DecisionKind, pending
from .flow import advance, perform
from .refused import Refused

__all__ = ["Decision", "DecisionKind", "Game", "Phase", "Refused", "advance", "pending", "perform"]
