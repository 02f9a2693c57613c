from .armies import (
    BattleRoster,
    Fielding,
    HeroRequest,
    Purchase,
    Rank,
    Reinforcement,
    Resizing,
    Reward,
    Unit,
)
from .reports import Report
from .stories import Photo, WriteUp

__all__ = [
    "BattleRoster",
    "Fielding",
    "HeroRequest",
    "Photo",
    "Purchase",
    "Rank",
    "Reinforcement",
    "Report",
    "Resizing",
    "Reward",
    "Unit",
    "WriteUp",
]
