"""The admin panel, where a GM edits the set-up of their own campaigns."""

from . import armies, board, factions, objectives, settings
from .panel import panel

__all__ = ["armies", "board", "factions", "objectives", "panel", "settings"]
