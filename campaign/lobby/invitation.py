"""What an invite tells of its campaign. The club's meeting place is for members only."""

from typing import Any

from campaign.engine.words import listed
from campaign.models import Campaign
from campaign.nights.schedule import Schedule
from campaign.web.access import vocabulary


def invitation(campaign: Campaign, token: str) -> dict[str, Any]:
    schedule = Schedule(campaign)
    armies = [army for army in campaign.armies.prefetch_related("members") if not army.out]
    return {
        # Not called `campaign`, or the header would link to pages that are closed until they join.
        "invited": campaign,
        "token": token,
        "gms": listed(gm.name for gm in campaign.people.gms() if gm.user_id),
        "nights": schedule.ahead,
        "time_zone": schedule.calendar.time_zone.rpartition("/")[2].replace("_", " "),
        "last_turn": campaign.settings.ends_after(campaign.final_turn),
        "armies": armies,
        "people": sum(len(army.members.all()) for army in armies),
        **vocabulary(campaign),
    }
