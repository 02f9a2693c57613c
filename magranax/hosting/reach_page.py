"""The page that tells a GM who can open the site's invites, and how to let more people in."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.lobby.invites import Invite

from . import network

USUAL_PORT = 8000


@login_required
def reach(request: HttpRequest) -> HttpResponse:
    site = Invite(request.build_absolute_uri("/"))
    port = urlsplit(site.url).port or USUAL_PORT
    in_a_container = network.in_a_container()
    context = {
        "site": site,
        "port": str(port),
        "command": _command(port),
        "in_a_container": in_a_container,
        # The Docker image lets other devices in from the start.
        "needs_restart": not (in_a_container and settings.INSTALLED),
        "address_is_set": settings.SITE_URL_IS_SET,
    }
    return render(request, "lobby/reach.html", context)


def _command(port: int) -> str:
    """What starts this copy of the site so that other devices are let in."""
    if settings.INSTALLED:
        return "magranax serve --host 0.0.0.0" + (f" --port {port}" if port != USUAL_PORT else "")
    return "make run HOST=0.0.0.0" + (f" PORT={port}" if port != USUAL_PORT else "")
