from django import template

from campaign.engine.state.game import LoanStatus
from campaign.web.access import Viewer

register = template.Library()


@register.simple_tag
def loans_offered_to(viewer: Viewer) -> int:
    """To their own army, or for a GM to one that nobody holds."""
    seats = [viewer.player.number] if viewer.player else []
    if viewer.is_gm:
        seats += viewer.campaign.players.filter(member__user=None).values_list("number", flat=True)
    loans = viewer.campaign.loans.filter(status=LoanStatus.OFFERED, undone=False)
    return loans.filter(borrower__in=seats).count()
