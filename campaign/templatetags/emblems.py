"""The emblems of factions and armies. Each stands beside a name, so it says nothing itself."""

from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.data.emblems import EMBLEMS
from campaign.models import Army

register = template.Library()


@register.simple_tag
@cache
def emblem(slug: str, colour: str = "") -> SafeString:
    """One of our own drawings. With no colour, it takes that of what is around it."""
    tint = f" c-{colour}" if colour else ""
    return mark_safe(
        f'<svg class="emblem{tint}" viewBox="-38 -38 76 76" aria-hidden="true">'
        f"{EMBLEMS[slug].drawing}</svg>"
    )


@register.simple_tag
def army_emblem(army: Army) -> SafeString:
    """Its upload, or else its faction's emblem in its colour. Load lists `with_emblems`."""
    if not hasattr(army, "emblem"):
        return emblem(army.faction.emblem, army.colour)
    return format_html(
        '<img class="emblem c-{}" src="{}" alt="">', army.colour, army.emblem.address
    )
