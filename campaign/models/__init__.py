from .attacks import Attack, Loan
from .board import Artifact, Hex, World
from .campaign import Campaign, Member
from .entries import By, Entry
from .factions import Condition, Faction, Objective
from .forecasts import Forecast
from .news import News
from .players import Player
from .waiting import Waiting

__all__ = [
    "Artifact",
    "Attack",
    "By",
    "Campaign",
    "Condition",
    "Entry",
    "Faction",
    "Forecast",
    "Hex",
    "Loan",
    "Member",
    "News",
    "Objective",
    "Player",
    "Waiting",
    "World",
]
