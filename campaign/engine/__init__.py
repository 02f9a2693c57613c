"""The campaign's rules: plain Python, with no Django, no clock and no I/O."""

from campaign.engine.state.game import Game, Phase

from . import away, corrections  # noqa: F401  (so that `commands.by_name` has every command)
from .battle import amendments, boosts, missions, players, pregame, reports  # noqa: F401
from .decisions import Decision, MapDecision
from .flow import advance, perform
from .nights import as_played, pairing, retargeting  # noqa: F401
from .owed import pending
from .refused import Refused

__all__ = ["Decision", "Game", "MapDecision", "Phase", "Refused", "advance", "pending", "perform"]
