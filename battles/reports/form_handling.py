"""What the forms of these pages have in common."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest
from django.utils.html import format_html

from campaign.engine import Refused
from campaign.models import Campaign
from campaign.templatetags.rules import rule_url
from campaign.web.access import Viewer


def whole_number(text: str) -> int:
    """Read a number that one of our own forms supplied. Anything else is a bad request."""
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest("The form was not one of this page's.")
    return int(text)


def posted(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name, ""))


def pressed(request: HttpRequest, viewer: Viewer) -> tuple[str, int, str]:
    """A button's value is a verb, the army that acts (0 is the GM) and perhaps what it acts on."""
    if viewer.member is None:
        raise PermissionDenied("You are not in this campaign.")
    verb, army, what, *_ = [*request.POST.get("do", "").split(" "), "", ""]
    return verb, whole_number(army), what


def explained(refusal: Refused, campaign: Campaign) -> str:
    if not refusal.rule:
        return refusal.message
    url = rule_url(refusal.rule, campaign)
    return format_html('{} (<a href="{}">rule {}</a>)', refusal.message, url, refusal.rule)


def warn(request: HttpRequest, refusal: Refused, campaign: Campaign) -> None:
    messages.warning(request, explained(refusal, campaign))
