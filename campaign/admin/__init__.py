"""The admin panel, where a GM edits the set-up of their own campaigns."""

from . import appraisals, armies, board, factions, objectives, settings
from .panel import panel

__all__ = ["appraisals", "armies", "board", "factions", "objectives", "panel", "settings"]
