"""The names of the people who play a battle."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.engine.words import listed
from campaign.journal import asked
from campaign.journal.waits import Wait
from campaign.models.people import Battle
from campaign.templatetags import look

register = template.Library()


@register.simple_tag(takes_context=True)
def players(context: template.Context, battle: Battle, side: str) -> str:
    """Such as "Ann and Amy". `side` is "attackers" or "defenders". Empty if nobody is named."""
    names: str = context["campaign"].people.names(getattr(battle, side))
    return f"{names}, standing in" if names and battle.stand_in and side == "defenders" else names


@register.simple_tag(takes_context=True)
def players_aside(context: template.Context, battle: Battle, side: str) -> str:
    """The same in brackets, to follow the army's name where that does not say who plays."""
    names = players(context, battle, side) if context["campaign"].names_players else ""
    return _aside(names)


@register.simple_tag
def waited_for(wait: Wait) -> SafeString:
    """Such as "Orks (Ann) and Tau (Bob)". Empty if play waits for the GM."""
    sides = [
        f"{look.army(army)} {_aside(asked.named(wait.campaign, players))}".strip()
        for army, players in wait.players.items()
    ]
    return mark_safe(listed(sides))


def _aside(names: str) -> str:
    return format_html('<span class="muted">({})</span>', names) if names else ""
