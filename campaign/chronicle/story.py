"""The campaign's story: a summary of each turn, the latest first."""

from django.http import Http404, HttpRequest, HttpResponse

from campaign.web.access import Viewer, for_readers, page

from .log import is_asked_for, log_page
from .maps import draw_change
from .turns import turns

TURNS_ON_A_PAGE = 3
NEAR = 3  # turns either side of the page's own have a link each


@for_readers
def chronicle(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    """That turn and those just before it."""
    campaign = viewer.campaign
    if number is None and is_asked_for(request):
        return log_page(request, viewer)
    newest = campaign.turn if number is None else number
    if newest > campaign.turn:
        raise Http404
    shown = range(max(newest - TURNS_ON_A_PAGE + 1, 0), newest + 1)
    armies = list(campaign.armies.all())
    told = turns(campaign, shown, armies)[::-1]
    near = range(max(shown.start - NEAR, 0), min(newest + NEAR, campaign.turn) + 1)
    context = {
        "turns": [
            (turn, draw_change(campaign, armies, turn.after, turn.last) if turn.changed else None)
            for turn in told
        ],
        "battles": [account.battle for turn in told for account in turn.battles],
        "shown": shown,
        "links": sorted({0, *near, campaign.turn}, reverse=True),
        "earlier": shown.start - 1 if shown.start else None,
        "later": min(newest + TURNS_ON_A_PAGE, campaign.turn) if newest < campaign.turn else None,
    }
    return page(request, viewer, "chronicle/story.html", context)
