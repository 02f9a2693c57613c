"""Who may make an account: anyone, or only someone who is on the way to an invite."""

from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from campaign.lobby.invites import campaign_of
from magranax.models import Site


def is_welcome(destination: str) -> bool:
    return not Site.load().invited_only or is_an_invite(destination)


def is_an_invite(address: str) -> bool:
    """One that still works. A barred GM's invite lets nobody in."""
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return False
    campaign = campaign_of(route.kwargs["token"]) if route.url_name == "join" else None
    return bool(campaign and campaign.members.filter(is_gm=True, user__is_active=True))
