"""An appraisal's page: the map before and after, and what each army rolled and did in each step."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.chronicle.maps import draw_then
from campaign.chronicle.timeline import timeline
from campaign.engine import Phase, paces
from campaign.journal import store
from campaign.models import Appraisal, Army
from campaign.sheets.outcome import outcomes
from campaign.web.access import Viewer, for_readers, page

from .parts import ToldPart, told_parts


@require_safe
@for_readers
def appraisal(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    campaign = viewer.campaign
    row = campaign.appraisals.filter(number=number).first()
    if row is None:
        # An open page must be able to swap this in, when a rewind has just undone its appraisal.
        status = 200 if "HX-Request" in request.headers else 404
        return page(request, viewer, "appraisals/not_held.html", {"number": number}, status)
    game, armies = store.load(campaign), list(campaign.armies.all())
    parts = told_parts(row, game.board, armies)
    sheets = outcomes(campaign, game, armies, number)
    pace = paces.BY_SHEETS if sheets or row.step == Phase.SHEETS else paces.BY_TURNS
    uses, had = store.load_uses(campaign), _steps_had(row, parts, bool(sheets))
    titles = {
        s.phase: s.title for s in pace.appraisal if s.title and (s.is_shown(uses) or s.phase in had)
    }
    if not any(part.row.order_dice for part in parts) and not row.under_way:
        titles.pop(Phase.ORDER, None)
    # While sheets are collected, any open battles hold nothing up.
    waits = campaign.waiting.filter(attack=None) if row.step == Phase.SHEETS else campaign.waiting
    waiting = set(waits.values_list("army", flat=True)) if row.under_way else set()
    context = {
        "appraisal": row,
        "number": number,
        "steps": _steps(row, titles, parts),
        "outcomes": sheets,
        "waiting_for": [army for army in armies if army.pk in waiting],
        "amended": _amended_since(row, parts),
    }
    return page(request, viewer, "appraisals/appraisal.html", context | _maps(row, armies, parts))


def _steps_had(row: Appraisal, parts: list[ToldPart], with_sheets: bool) -> set[str]:
    """Those to show even if the GM has switched them off since."""
    phases = (step.phase for step in paces.BY_TURNS.appraisal)
    had = {phase for phase in phases if any(part.acted_in(phase) for part in parts)}
    return had | {row.step, Phase.SHEETS if with_sheets else ""}


def _steps(row: Appraisal, titles: dict[str, str], parts: list[ToldPart]) -> list[dict[str, Any]]:
    """Each step, with the parts of the armies that rolled or did something in it."""
    reached = list(titles).index(row.step) if row.step in titles else len(titles)
    rolled = [part for part in parts if part.row.order_dice]
    by_roll = sorted(rolled, key=lambda part: (part.total, part.roll_offs), reverse=True)
    return [
        {
            "phase": phase,
            "title": title,
            "template": [f"appraisals/steps/{phase}.html", "appraisals/step.html"],
            "done": place < reached,
            "current": place == reached,
            "parts": by_roll if phase == "order" else [p for p in parts if p.acted_in(phase)],
        }
        for place, (phase, title) in enumerate(titles.items())
    ]


def _maps(row: Appraisal, armies: list[Army], parts: list[ToldPart]) -> dict[str, Any]:
    campaign, past = row.campaign, timeline(row.campaign)
    # A move may have come between the reading of the campaign's row and the appraisal's.
    first = min(row.first_entry, campaign.last_entry)
    last = min(row.last_entry or campaign.last_entry, campaign.last_entry)
    changed, before, after = past.changed(last, since=first), past.held(first), past.held(last)
    return {
        "before": {"entry": first, "drawing": draw_then(campaign, armies, first)},
        "after": {"entry": last, "drawing": draw_then(campaign, armies, last, lit=changed)},
        "changed": len(changed),
        "holdings": [
            (part.army, before[number], after[number], after[number] - before[number])
            for part in parts
            for number in [part.army.number]
        ],
    }


def _amended_since(row: Appraisal, parts: list[ToldPart]) -> bool:
    """Whether the GM changed the result of one of its battles after the appraisal had ended."""
    if row.last_entry is None:
        return False
    battles = [battle.number for part in parts for battle in part.battles]
    later = row.campaign.entries.filter(number__gt=row.last_entry, attack__in=battles, undone=False)
    return any(
        event["kind"] in ("result-amended", "voided")
        for events in later.values_list("events", flat=True)
        for event in events
    )
