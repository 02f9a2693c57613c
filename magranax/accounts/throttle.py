"""Whose failed sign-ins are counted together, and how fast accounts can be made.

Failures count per name and address. A club's Wi-Fi is one address, so a browser that has
signed in under a name before has a count of its own, which nobody else can run up.
"""

from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from magranax.hosting.address import client_address
from magranax.models import plain
from magranax.web import errors

COOKIE = "magranax_browser"
SIGN_UPS_AN_HOUR = 60


def proof(name: str) -> str:
    return salted_hmac(COOKIE, plain(name), algorithm="sha256").hexdigest()


def remember_browser(response: HttpResponse, name: str) -> None:
    response.set_cookie(
        COOKIE,
        proof(name),
        max_age=365 * 24 * 60 * 60,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    name = (credentials or request.POST).get("username") or ""
    known = constant_time_compare(request.COOKIES.get(COOKIE, ""), proof(name))
    return counters(name)[known]


def counters(name: str) -> tuple[str, str]:
    return f"any browser: {plain(name)[:200]}", f"own browser: {plain(name)[:200]}"


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    advice = (
        f"Wait {minutes} minutes before you try that name again, "
        "or ask the site's admin for a password-reset link, which works at once."
    )
    return errors.page(429, "Too many wrong passwords", advice, request=request)


def may_sign_up(request: HttpRequest) -> bool:
    """Counts one more account made from this address."""
    key = f"sign-ups:{client_address(request)}"
    cache.add(key, 0, timeout=60 * 60)
    return cache.incr(key) <= SIGN_UPS_AN_HOUR
