"""The plan for the club night, for the club's screen."""

from django import template

from battles.club_night.fixtures import Club
from battles.club_night.plan import Plan, is_by_nights
from campaign.web.access import Viewer

register = template.Library()


@register.simple_tag
def plan_at_hand(viewer: Viewer) -> Plan | None:
    """None by turns, and once the last night has closed."""
    plan = Plan(Club(viewer)) if is_by_nights(viewer.campaign) else None
    return plan if plan and plan.is_present else None
