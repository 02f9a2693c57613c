from .armies import BattleRoster, Fielding, Promotion, Purchase, Rank, Reinforcement, Reward, Unit
from .reports import Report
from .stories import Photo, WriteUp

__all__ = [
    "BattleRoster",
    "Fielding",
    "Photo",
    "Promotion",
    "Purchase",
    "Rank",
    "Reinforcement",
    "Report",
    "Reward",
    "Unit",
    "WriteUp",
]
