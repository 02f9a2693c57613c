from .appraisals import Appraisal, AppraisalPart
from .armies import Army, ArmyEmblem
from .attacks import Attack, Loan
from .board import Artifact, Hex, World, WorldPicture
from .campaign import Campaign, Member
from .deadlines import Appointment, Deadlines
from .entries import By, Entry
from .factions import Condition, Faction, Objective
from .forecasts import Forecast
from .missions import Mission
from .news import News
from .nights import Attendance, Calendar, Night
from .notices import Device, Matter, Notice, Preferences, PushKeys, Topic, Webhook
from .sheets import OrderSheet
from .tiles import TileKind
from .waiting import Waiting

__all__ = [
    "Appointment",
    "Appraisal",
    "AppraisalPart",
    "Army",
    "ArmyEmblem",
    "Artifact",
    "Attack",
    "Attendance",
    "By",
    "Calendar",
    "Campaign",
    "Condition",
    "Deadlines",
    "Device",
    "Entry",
    "Faction",
    "Forecast",
    "Hex",
    "Loan",
    "Matter",
    "Member",
    "Mission",
    "News",
    "Night",
    "Notice",
    "Objective",
    "OrderSheet",
    "Preferences",
    "PushKeys",
    "TileKind",
    "Topic",
    "Waiting",
    "Webhook",
    "World",
    "WorldPicture",
]
