"""The names of the people who play a battle."""

from django import template

from campaign.models.people import Battle

register = template.Library()


@register.simple_tag(takes_context=True)
def players(context: template.Context, battle: Battle, side: str) -> str:
    """Such as "Ann and Amy". `side` is "attackers" or "defenders". Empty if nobody is named."""
    names: str = context["campaign"].people.names(getattr(battle, side))
    return f"{names}, standing in" if names and battle.stand_in and side == "defenders" else names
