"""Territory over time, and each army's record against each other army."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.models import Army, Campaign
from campaign.standings.records import Records
from campaign.web import charts
from campaign.web.access import Viewer, for_readers, page

from .timeline import timeline

MOST_TURNS = 30  # a longer campaign is charted every few turns


def territory(campaign: Campaign, armies: list[Army]) -> dict[str, Any]:
    """What chronicle/territory.html shows."""
    past = timeline(campaign)
    step = ceil(campaign.turn / MOST_TURNS) or 1
    turns = [*range(0, campaign.turn, step), campaign.turn]
    held = [past.held(past.turn_end(campaign, turn)) for turn in turns]
    series = [
        charts.Series(army.name, [count[army.number] for count in held], army.colour)
        for army in armies
    ]
    chart = charts.lines("Hexes held after each turn", turns, series, axis="Turn")
    return {"chart": chart, "turns": turns, "step": step, "series": series}


@for_readers
def charts_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if not campaign.started:
        return page(request, viewer, "chronicle/charts.html")
    armies, found = list(campaign.armies.all()), Records(campaign)
    context = {
        "territory": territory(campaign, armies),
        "armies": armies,
        "any_fought": bool(found.against),
        "records": [
            (
                army,
                [found.against[army.number, o.number] for o in armies],
                found.of_armies[army.number],
            )
            for army in armies
        ],
    }
    return page(request, viewer, "chronicle/charts.html", context)
