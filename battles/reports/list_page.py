"""The list of a campaign's battles."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.engine.state.attack import OPEN
from campaign.web.access import Viewer, for_readers, page

from .outcome import Summary, armies_of

PAGE = 25


@require_safe
@for_readers
def battles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    armies, rows = armies_of(campaign), campaign.attacks.filter(undone=False)
    now = [Summary(row, armies, viewer) for row in rows.filter(stage__in=OPEN)]
    past = rows.exclude(stage__in=OPEN).order_by("-number")
    only_mine = viewer.army is not None and "mine" in request.GET
    if viewer.army and only_mine:
        past = past.filter(Q(attacker=viewer.army.number) | Q(defender=viewer.army.number))
    leaf = Paginator(past, PAGE).get_page(request.GET.get("page"))
    context = {
        "open": sorted(now, key=lambda battle: (not battle.mine, not battle.waits_on_me)),
        "past": [Summary(row, armies, viewer) for row in leaf],
        "leaf": leaf,
        "only_mine": only_mine,
    }
    return page(request, viewer, "reports/list.html", context)
