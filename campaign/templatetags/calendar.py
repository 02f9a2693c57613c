"""What other pages show of the calendar of club nights."""

from typing import Any

from django import template

from campaign.models import Calendar, Campaign
from campaign.nights import asking, words
from campaign.web.access import Viewer

register = template.Library()
register.filter(words.when)


@register.inclusion_tag("nights/attendance.html", takes_context=True)
def attendance(context: template.RequestContext, viewer: Viewer, back: str = "") -> dict[str, Any]:
    """The viewer's own card for the present night. `back` is where an answer leads."""
    return {
        "question": viewer.member and asking.question_for(viewer.member),
        "campaign": viewer.campaign,
        "back": back or context["request"].path,
    }


@register.simple_tag
def unanswered_nights(user: Any) -> list[asking.Question]:
    return asking.unanswered(user.pk)


@register.simple_tag
def calendar_paused(campaign: Campaign) -> bool:
    return campaign.by_nights_now and not campaign.ended and Calendar.of(campaign).paused


@register.simple_tag
def night_news(campaign: Campaign) -> int:
    return campaign.last_entry + Calendar.of(campaign).changes
