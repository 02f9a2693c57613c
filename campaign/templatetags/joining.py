"""What stands between late joiners and their deployment (9.4)."""

from django import template

from campaign import store
from campaign.engine.deployment import obstacle
from campaign.models import Campaign

register = template.Library()


@register.simple_tag
def why_joiners_wait(campaign: Campaign) -> str:
    return obstacle(store.load(campaign)) if campaign.started and not campaign.ended else ""
