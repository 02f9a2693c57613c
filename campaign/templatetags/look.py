"""The small pieces that every page is built from."""

import re
from datetime import datetime
from functools import cache, lru_cache
from typing import Protocol

from django import template
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.data.colours import COLOURS
from campaign.engine.state.tiles import TileKind
from campaign.journal.timing import time_left_in_words
from campaign.maps.drawing.icons import ICONS
from campaign.maps.drawing.legend import legend
from campaign.maps.drawing.pieces import INK, icon_colour

register = template.Library()
register.simple_tag(legend, name="map_legend")

_CURRENT = mark_safe(' aria-current="page"')
_LINE_BREAK = re.compile(r"\s*\n\s*([.,;:]?)")
_HEX_OR_SCORE = re.compile(r"\b(\w{1,8}-[A-Z]{1,3}|[0-9]+\N{EN DASH})[0-9]+\b")


class Coloured(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def colour(self) -> str: ...


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return mark_safe(
        f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{ICONS[name]}</svg>'
    )


@register.simple_tag
def tile_icon(tile: TileKind) -> SafeString:
    """A white icon takes the colour of the text around it."""
    if tile.colour == INK:
        return icon(tile.icon)
    return mark_safe(icon(tile.icon).replace("<svg", f'<svg color="{icon_colour(tile)}"'))


@register.simple_tag
@cache
def mark(colour: str) -> SafeString:
    found = COLOURS[colour]
    return mark_safe(
        f'<svg class="mark c-{found.slug}" viewBox="-10 -10 20 20" aria-hidden="true">'
        f'<path d="{found.path}"/></svg>'
    )


@register.simple_tag
def army(army: Coloured) -> SafeString:
    return format_html('<span class="army">{}{}</span>', mark(army.colour), army.name)


@register.simple_tag
def die(value: int, hit: bool = False) -> SafeString:
    return format_html(
        '<span class="die die-{0}{1}" role="img" aria-label="rolled {0}{2}"></span>',
        value,
        " hit" if hit else "",
        ", a success" if hit else "",
    )


@register.simple_block_tag
def sentence(content: str) -> SafeString:
    """Joins the lines inside the tag into one, leaving no space before punctuation."""
    return mark_safe(_LINE_BREAK.sub(lambda found: found[1] or " ", content.strip()))


@register.simple_tag
def time_of(time: datetime) -> SafeString:
    local = timezone.localtime(time)
    words = date(local, "D j M, H:i T")
    return format_html('<time class="nowrap" datetime="{}">{}</time>', local.isoformat(), words)


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str) -> SafeString:
    """A link to a page of the campaign, marked as current on that page."""
    url = reverse(route, args=[context["campaign"].slug])
    current = context["request"].resolver_match.url_name == route
    return format_html('<a href="{}"{}>{}</a>', url, _CURRENT if current else "", label)


@register.filter
def unbroken(sentence: str) -> SafeString:
    """Keeps a line from breaking inside a hex's name or a score."""
    return mark_safe(_HEX_OR_SCORE.sub(r'<span class="nowrap">\g<0></span>', escape(sentence)))


@register.filter
def due(deadline: datetime | None) -> str:
    """The end of a line about a decision, such as " · due in 2 days", if it has a deadline."""
    if not deadline:
        return ""
    if deadline <= timezone.now():
        return " · overdue"
    return f" · due in {time_left_in_words(deadline - timezone.now())}"


@lru_cache(maxsize=1024)
def _address(route: str, args: tuple[str, ...]) -> str:
    return reverse(route, args=args)


# The header link to mark for a page whose address is outside that link's, by namespace or route.
_BELOW = {
    "admin": "desk",
    "appraisal": "chronicle",
    "deployment": "chronicle",
    "order-sheet": "map",
    "setup": "desk",
    "army-add": "desk",
    "factions": "standings",
    "faction": "standings",
    "army": "standings",
    "team": "standings",
    "orders": "standings",
}


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.RequestContext, route: str, label: str, picture: str, *args: str
) -> SafeString:
    """A header link, marked as current on its own page and on those below it."""
    url = _address(route, args)
    path = context["request"].path if "request" in context else ""
    current = path == url if route in ("home", "map") else path.startswith(url)
    if match := getattr(context.get("request"), "resolver_match", None):
        below = _BELOW.get(match.namespace or match.url_name)
        if below == "desk" and not getattr(context.get("viewer"), "is_gm", False):
            below = "standings"  # a player reaches the armies from the standings' tabs
        current |= below == route
    return format_html(
        '<a href="{}"{}>{}<span>{}</span></a>',
        url,
        _CURRENT if current else "",
        icon(picture),
        label,
    )
