"""The admin panel, where a GM edits the set-up of their own campaigns."""

from . import board, factions, objectives, players, settings
from .panel import panel

__all__ = ["board", "factions", "objectives", "panel", "players", "settings"]
