from django import template

from campaign.engine.game import LoanStatus
from campaign.views.access import Viewer

register = template.Library()


@register.simple_tag
def loans_offered_to(viewer: Viewer) -> int:
    if viewer.player is None:
        return 0
    loans = viewer.campaign.loans.filter(status=LoanStatus.OFFERED, undone=False)
    return loans.filter(borrower=viewer.player.number).count()
