"""Who has handed in, and when the sheets are carried out. None of it says what a sheet holds."""

from datetime import datetime
from typing import Any

from campaign.engine.sheets.step import SheetDecision
from campaign.engine.state.army import Status
from campaign.journal.handing_in import may_read, may_write
from campaign.models import Campaign
from campaign.web.access import Viewer


def deadline(campaign: Campaign) -> datetime | None:
    return (
        campaign.waiting.filter(kind=SheetDecision.kind).values_list("deadline", flat=True).first()
    )


def status(viewer: Viewer) -> dict[str, Any]:
    campaign, member = viewer.campaign, viewer.member
    armies = campaign.armies.filter(status=Status.PLAYING).prefetch_related("members")
    written = set(
        campaign.sheets.filter(appraisal=campaign.appraisal).values_list("army", flat=True)
    )
    rows: list[dict[str, Any]] = [
        {
            "army": army,
            "owed": army.number in campaign.queue,
            "written": army.pk in written,
            "own": army == viewer.army,
            "may_read": member is not None and may_read(member, army),
            "may_write": member is not None and may_write(campaign, member, army),
        }
        for army in armies
    ]
    return {
        "rows": rows,
        "own": next((row for row in rows if row["own"]), None),
        "handed_in": sum(not row["owed"] for row in rows),
        "left_to_gm": [row for row in rows if row["owed"] and row["may_write"] and not row["own"]],
        "deadline": deadline(campaign),
    }
