from .reports import Report
from .rosters import (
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
from .scores import RunningScore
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
    "RunningScore",
    "Unit",
    "WriteUp",
]
