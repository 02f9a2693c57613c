"""Who plays an army, and when a late joiner deploys (rule 9.4)."""

from django import template

from campaign.engine.steps.deployment import obstacle, outlook
from campaign.journal import store
from campaign.models import Army, Campaign
from campaign.web.access import Viewer

register = template.Library()


@register.filter
def player_for(army: Army, viewer: Viewer) -> str:
    """Who plays the army, as the viewer is told. Empty if the GM plays it."""
    if viewer.campaign.in_teams and army.played_by:
        return army.played_by
    if army == viewer.army:
        return "you"
    if army.has_player or (viewer.campaign.needs_people and army.played_by):
        return army.played_by
    return "the autopilot" if army.autopilot else ""


@register.simple_tag
def why_joiners_wait(campaign: Campaign) -> str:
    return obstacle(store.load(campaign)) if campaign.started and not campaign.ended else ""


@register.simple_tag
def when_joiners_deploy(campaign: Campaign) -> str:
    return outlook(store.load(campaign)) if campaign.started and not campaign.ended else ""


@register.filter
def is_newcomer(viewer: Viewer) -> bool:
    """Whether this is a player who has yet to take any step in a battle."""
    if viewer.member is None or viewer.is_gm or viewer.campaign.ended:
        return False
    return not viewer.campaign.entries.filter(member=viewer.member, attack__isnull=False).exists()
