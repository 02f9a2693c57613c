"""What stands between late joiners and their deployment (9.4)."""

from django import template

from campaign.engine.steps.deployment import obstacle
from campaign.journal import store
from campaign.models import Campaign

register = template.Library()


@register.simple_tag
def why_joiners_wait(campaign: Campaign) -> str:
    return obstacle(store.load(campaign)) if campaign.started and not campaign.ended else ""
