"""The one writer. Nothing else changes the state of play."""

from .rewinding import rewind
from .setup_edits import editing, open_campaign
from .writer import lock, perform, reading

__all__ = ["editing", "lock", "open_campaign", "perform", "reading", "rewind"]
