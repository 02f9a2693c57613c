"""A stream's signed address. Django checks who is asking, so the stream needs no session."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.web.access import Viewer, for_readers

PREFIX = "/stream/"
# The stream ends when its address expires, and the page then asks for a new address.
LIFETIME_SECONDS = 5 * 60
SALT = "magranax.live"


@dataclass(frozen=True)
class Audience:
    """Who is listening, and to which campaign. Without a campaign, they hear only the bell."""

    user: int | None
    slug: str | None


def address_for(audience: Audience) -> str:
    expires = int(time.time()) + LIFETIME_SECONDS
    return PREFIX + signing.Signer(salt=SALT).sign_object([audience.user, audience.slug, expires])


def read(address: str) -> tuple[Audience, float]:
    """The audience and the seconds that are left. Raises BadSignature if forged or expired."""
    user, slug, expires = signing.Signer(salt=SALT).unsign_object(address.removeprefix(PREFIX))
    if expires <= time.time():
        raise signing.SignatureExpired
    return Audience(user, slug), expires - time.time()


@require_safe
@never_cache
@for_readers
def for_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """`scripts` tells a page that has been open since before an upgrade to load again."""
    address = address_for(Audience(request.user.pk, viewer.campaign.slug))
    return JsonResponse({"address": address, "scripts": settings.STATIC_URL})


@require_safe
@never_cache
def for_bell(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    return JsonResponse({"address": address_for(Audience(request.user.pk, None))})
