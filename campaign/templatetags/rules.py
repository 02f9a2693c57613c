"""Links to the rulebook."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.models import Campaign

register = template.Library()


def rule_url(number: str, campaign: Campaign | None = None) -> str:
    book = reverse("rulebook", args=[campaign.slug]) if campaign else reverse("rules")
    return f"{book}#rule-{number}"


def rule_link(number: str, campaign: Campaign | None) -> SafeString:
    url = rule_url(number, campaign)
    return format_html('<a class="rule nowrap" href="{}">rule {}</a>', url, number)


@register.simple_tag(takes_context=True)
def rule(context: template.Context, number: str) -> SafeString:
    """A link to "3.2" or "5", in the rulebook of the context's campaign if it has one."""
    return rule_link(number, context.get("campaign")) if number else SafeString()
