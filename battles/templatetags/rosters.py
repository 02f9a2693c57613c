from django import template
from django.db.models import QuerySet

from battles.models import HeroRequest
from battles.rosters import heroes
from battles.rosters.experience import EVENTS, Event
from battles.rosters.muster import Muster
from campaign.engine import Game
from campaign.models import Army, Attack, Campaign
from campaign.web.access import Viewer

register = template.Library()


@register.simple_tag
def muster_of(viewer: Viewer, battle: Attack, game: Game | None = None) -> Muster:
    return Muster(viewer, battle, game)


@register.simple_tag
def hero_requests(campaign: Campaign) -> QuerySet[HeroRequest]:
    return heroes.requests_in(campaign)


@register.simple_tag
def declined_heroes(army: Army) -> list[int]:
    return heroes.declined(army)


@register.simple_tag
def xp_events() -> list[Event]:
    return list(EVENTS.values())
