"""What an export holds: every column of these models, but for those named as left out."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps


@dataclass(frozen=True)
class Table:
    label: str  # of the model
    left_out: str = ""  # columns that an import starts afresh
    path: str = "campaign"  # the lookup from a row to its campaign
    setup: bool = False  # whether the next campaign can reuse the table

    @property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @property
    def fields(self) -> list[Any]:
        skipped = {"id", "campaign", *self.left_out.split()}
        return [field for field in self.model._meta.fields if field.name not in skipped]


# By their names in the file. A table comes after those that it points to.
TABLES = {
    "campaign": Table(
        "campaign.Campaign",
        left_out="slug secret invite edition copied_by arriving last_waiting",
        path="pk",
        setup=True,
    ),
    "tile_kinds": Table("campaign.TileKind", setup=True),
    "worlds": Table("campaign.World", setup=True),
    "world_pictures": Table(
        "campaign.WorldPicture", left_out="width height", path="world__campaign", setup=True
    ),
    "hexes": Table("campaign.Hex", setup=True),
    "artifacts": Table("campaign.Artifact", setup=True),
    "missions": Table("campaign.Mission", setup=True),
    "factions": Table("campaign.Faction", setup=True),
    "objectives": Table("campaign.Objective", path="faction__campaign", setup=True),
    "conditions": Table("campaign.Condition", path="objective__faction__campaign", setup=True),
    "armies": Table("campaign.Army", left_out="invite"),
    "army_emblems": Table("campaign.ArmyEmblem", path="army__campaign"),
    "members": Table("campaign.Member", left_out="user invite"),
    "appraisals": Table("campaign.Appraisal"),
    "appraisal_parts": Table("campaign.AppraisalPart", path="appraisal__campaign"),
    "attacks": Table("campaign.Attack"),
    "loans": Table("campaign.Loan"),
    "entries": Table("campaign.Entry", left_out="hexes armies"),
    "deadlines": Table("campaign.Deadlines", left_out="paused", setup=True),
    "appointments": Table("campaign.Appointment", path="attack__campaign"),
    "calendars": Table(
        "campaign.Calendar",
        left_out="paused alarm seen_entry changes last_sheets_due last_sheets_reminded",
        setup=True,
    ),
    "nights": Table(
        "campaign.Night",
        left_out="notice_given reminded warned put_off_to",
        path="calendar__campaign",
    ),
    "attendance": Table("campaign.Attendance", path="member__campaign"),
    "news": Table("campaign.News", path="entry__campaign"),
    "reports": Table("battles.Report", path="attack__campaign"),
    "write_ups": Table("battles.WriteUp", path="attack__campaign"),
    "photos": Table(
        "battles.Photo", left_out="token thumbnail width height", path="attack__campaign"
    ),
    "rewards": Table("battles.Reward", setup=True),
    "units": Table("battles.Unit"),
    "battle_rosters": Table("battles.BattleRoster", path="attack__campaign"),
    "fieldings": Table("battles.Fielding", path="unit__campaign"),
    "reinforcements": Table("battles.Reinforcement", path="unit__campaign"),
    "resizings": Table("battles.Resizing", path="unit__campaign"),
    "purchases": Table("battles.Purchase", path="unit__campaign"),
    "hero_requests": Table("battles.HeroRequest", path="unit__campaign"),
}

LEFT_OUT = {
    "magranax.User": "Accounts belong to the site.",
    "magranax.Site": "So do its own settings.",
    "magranax.Receipt": "They are of forms that were sent to this site.",
    "magranax.ApiReceipt": "They are of commands that were sent to this site.",
    "magranax.ApiToken": "They belong to an account, and are secret.",
    "campaign.Preferences": "They belong to an account.",
    "campaign.Device": "They too belong to an account.",
    "campaign.PushKeys": "They are the site's secret.",
    "campaign.Webhook": "Its address is a secret, and a copy must not post to the club's channel.",
    "campaign.Notice": "The outbox is this site's to send.",
    "campaign.OrderSheet": "They are secret. The entries hold those that were carried out.",
    "battles.RunningScore": "It is the players' scrap of paper. The report holds the result.",
    "campaign.Forecast": "It can be run again.",
    "campaign.Waiting": "Worked out again, so that everyone's time starts afresh.",
}
