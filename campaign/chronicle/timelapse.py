"""The time-lapse: the map as any entry left it."""

from bisect import bisect_left, bisect_right

from django.http import Http404, HttpRequest, HttpResponse

from campaign.models import Campaign, Entry
from campaign.web.access import Viewer, for_readers, page

from . import sentences
from .chapters import chapter_name
from .maps import draw_then
from .timeline import timeline


def entry_with_a_map(campaign: Campaign, number: int) -> Entry:
    if not campaign.started or not timeline(campaign).first <= number <= campaign.last_entry:
        raise Http404
    return campaign.entries.defer("created", "changes").get(number=number)


@for_readers
def timelapse(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    campaign = viewer.campaign
    if not campaign.started and number is None:
        return page(request, viewer, "chronicle/timelapse.html")
    entry = entry_with_a_map(campaign, campaign.last_entry if number is None else number)
    past, armies = timeline(campaign), list(campaign.armies.all())
    held, moments = past.held(entry.number), past.moments(campaign)
    before, after = bisect_left(moments, entry.number), bisect_right(moments, entry.number)
    changed = past.changed(entry.number, since=entry.number - 1)
    context = {
        "drawing": draw_then(campaign, armies, entry.number, ringed=changed),
        "told": sentences.tell(campaign, [entry], armies=armies)[0],
        "chapter": chapter_name(entry.turn, entry.appraisal),
        "armies": [(army, held[army.number]) for army in armies],
        "moments": moments,
        "position": after - 1,
        "earlier": moments[before - 1] if before else None,
        "later": moments[after] if after < len(moments) else None,
    }
    part = "#frame" if "frame" in request.GET else ""
    return page(request, viewer, f"chronicle/timelapse.html{part}", context)
