from django import template
from django.db.models import QuerySet

from battles.models import HeroRequest
from battles.odds import tracker
from battles.rosters import heroes
from battles.rosters.experience import EVENTS, Event
from campaign.engine.state.terms import Terms
from campaign.models import Campaign
from rulesets import RULESETS

register = template.Library()
register.simple_tag(tracker.link, name="tracker_link")


@register.simple_tag
def hero_requests(campaign: Campaign) -> QuerySet[HeroRequest]:
    return heroes.requests_in(campaign)


@register.simple_tag
def xp_events() -> list[Event]:
    return list(EVENTS.values())


@register.filter
def role(terms: Terms, stored: str) -> str:
    """The campaign's name for a force role."""
    return terms.role(stored).heading


@register.filter
def builds_units(slug: str) -> bool:
    """Whether that rule set has unit builders of its own."""
    return slug in RULESETS and bool(RULESETS[slug].builders)
