"""The list of a campaign's battles."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import models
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
    if viewer.member and viewer.army and only_mine:
        past = _played_by(viewer.member, viewer.army, past)
    leaf = Paginator(past, PAGE).get_page(request.GET.get("page"))
    context = {
        "open": sorted(now, key=_urgency),
        "past": [Summary(row, armies, viewer) for row in leaf],
        "leaf": leaf,
        "only_mine": only_mine,
    }
    return page(request, viewer, "reports/list.html", context)


def _urgency(battle: Summary) -> tuple[bool, bool, bool]:
    """The viewer's own games first, then their team's."""
    return battle.my_side is None, not battle.mine, not battle.waits_on_me


def _played_by(
    member: models.Member, army: models.Army, battles: QuerySet[models.Attack]
) -> QuerySet[models.Attack]:
    """Their army's battles, and those that they played as a stand-in or for another team."""
    sides = battles.values_list("number", "attackers", "defenders")
    named = [number for number, ours, theirs in sides if member.number in ours + theirs]
    return battles.filter(Q(attacker=army.number) | Q(defender=army.number) | Q(number__in=named))
