from .armies import BattleRoster, Fielding, HeroRequest, Purchase, Rank, Reinforcement, Reward, Unit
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
    "Reward",
    "Unit",
    "WriteUp",
]
