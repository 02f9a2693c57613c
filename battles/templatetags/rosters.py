from django import template
from django.db.models import QuerySet

from battles.models import HeroRequest
from battles.rosters import heroes
from battles.rosters.experience import EVENTS, Event
from campaign.models import Campaign

register = template.Library()


@register.simple_tag
def hero_requests(campaign: Campaign) -> QuerySet[HeroRequest]:
    return heroes.requests_in(campaign)


@register.simple_tag
def xp_events() -> list[Event]:
    return list(EVENTS.values())
