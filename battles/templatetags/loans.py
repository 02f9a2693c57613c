from django import template

from campaign.engine.state.loan import LoanStatus
from campaign.web.access import Viewer

register = template.Library()


@register.simple_tag
def loans_offered_to(viewer: Viewer) -> int:
    """How many loans are offered to the viewer's army and, for a GM, to armies with no player."""
    armies = [viewer.army.number] if viewer.army else []
    if viewer.is_gm:
        armies += viewer.campaign.armies.without_player().values_list("number", flat=True)
    loans = viewer.campaign.loans.filter(status=LoanStatus.OFFERED, undone=False)
    return loans.filter(borrower__in=armies).count()
