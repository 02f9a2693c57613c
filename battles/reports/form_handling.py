"""What the forms of these pages have in common."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.html import format_html

from campaign.engine import Refused
from campaign.models import Campaign
from campaign.templatetags.rules import rule_url
from campaign.web import posted
from campaign.web.access import Viewer


def pressed(request: HttpRequest, viewer: Viewer) -> tuple[str, int, str]:
    """A button's value is a verb, the army that acts (0 is the GM) and perhaps what it acts on."""
    if viewer.member is None:
        raise PermissionDenied("You are not in this campaign.")
    verb, army, what, *_ = [*request.POST.get("do", "").split(" "), "", ""]
    return verb, posted.parsed(army), what


def explained(refusal: Refused, campaign: Campaign) -> str:
    if not refusal.rule:
        return refusal.message
    url = rule_url(refusal.rule, campaign)
    return format_html('{} (<a href="{}">rule {}</a>)', refusal.message, url, refusal.rule)


def warn(request: HttpRequest, refusal: Refused, campaign: Campaign) -> None:
    messages.warning(request, explained(refusal, campaign))
