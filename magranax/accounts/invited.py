"""Who may make an account: anyone, or only someone who is on the way to an invite."""

from urllib.parse import urlsplit

from django.db.models import Q
from django.urls import Resolver404, resolve

from campaign.models import Campaign, Member
from magranax.models import Site


def is_welcome(destination: str) -> bool:
    return not Site.load().invited_only or is_an_invite(destination)


def is_an_invite(address: str) -> bool:
    """One that still works. A barred GM's invite lets nobody in."""
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return False
    if route.url_name != "join" or not (token := route.kwargs["token"]).isprintable():
        return False
    places = Member.objects.filter(invite=token)
    return Campaign.objects.filter(
        Q(invite=token) | Q(armies__invite=token) | Q(pk__in=places.values("campaign")),
        members__is_gm=True,
        members__user__is_active=True,
    ).exists()
