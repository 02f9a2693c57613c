"""The page of a deployment by order sheets: what each army asked for, and the map that followed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.chronicle.maps import draw_then
from campaign.journal import store
from campaign.sheets.outcome import outcomes
from campaign.web.access import Viewer, for_readers, page


@require_safe
@for_readers
def deployment(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies = list(campaign.armies.all())
    sheets = outcomes(campaign, store.load(campaign), armies, 0)
    deployed = campaign.entries.filter(undone=False, events__icontains="turn-began").first()
    drawing = draw_then(campaign, armies, deployed.number) if sheets and deployed else None
    context = {"outcomes": sheets, "drawing": drawing, "entry": deployed}
    return page(request, viewer, "appraisals/deployment.html", context)
