"""Territory over time, and each army's record against each other army."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.engine.state.attack import STANDING
from campaign.engine.state.result import Grade
from campaign.models import Army, Campaign
from campaign.web import charts
from campaign.web.access import Viewer, for_readers, page

from .timeline import timeline


@dataclass
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def fought(self) -> int:
        return self.won + self.drawn + self.lost

    def add(self, level: int) -> None:
        self.won += level > 0
        self.drawn += level == 0
        self.lost += level < 0


def records(campaign: Campaign) -> dict[tuple[int, int | None], Record]:
    """Each army's record, keyed by army and opponent. The opponent None holds its total."""
    found: dict[tuple[int, int | None], Record] = defaultdict(Record)
    battles = campaign.attacks.filter(stage__in=STANDING, undone=False)
    for attacker, defender, result in battles.values_list("attacker", "defender", "result"):
        level = Grade((result or {})["grade"]).level
        for army, opponent, sign in (attacker, defender, 1), (defender, attacker, -1):
            found[army, opponent].add(sign * level)
            found[army, None].add(sign * level)
    return found


def territory(campaign: Campaign, armies: list[Army]) -> dict[str, Any]:
    """What chronicle/territory.html shows."""
    past = timeline(campaign)
    turns = range(campaign.turn + 1)
    held, entry = [], past.first
    for turn in turns:
        entry = past.turn_ends.get(turn, entry)  # a turn in which nobody could act has no entry
        held.append(past.held(entry))
    series = [
        charts.Series(army.name, [count[army.number] for count in held], army.colour)
        for army in armies
    ]
    chart = charts.lines("Hexes held after each turn", turns, series, axis="Turn")
    return {"chart": chart, "turns": turns, "series": series}


@for_readers
def charts_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if not campaign.started:
        return page(request, viewer, "chronicle/charts.html")
    armies, found = list(campaign.armies.all()), records(campaign)
    context = {
        "territory": territory(campaign, armies),
        "armies": armies,
        "any_fought": bool(found),
        "records": [
            (army, [found[army.number, o.number] for o in armies], found[army.number, None])
            for army in armies
        ],
    }
    return page(request, viewer, "chronicle/charts.html", context)
