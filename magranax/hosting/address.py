"""Which address a request came to, and which it came from, with or without a proxy."""

import ipaddress
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from campaign.lobby.invites import LOCAL_ENDINGS
from magranax.web import errors

LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}


def site_address_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Does the work of ALLOWED_HOSTS, with an explanation, and makes links follow SITE_URL."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name = split_domain_port(request.get_host())[0]
        site = urlsplit(settings.SITE_URL)
        site_name = split_domain_port(site.netloc)[0]
        known = name == site_name or is_local(name)
        if not known and not request.path.startswith(settings.STATIC_URL):
            return errors.unknown_address(request)
        # A GM at localhost must still get invite links that work on the club's Wi-Fi.
        if settings.SITE_URL_IS_SET or (name in LOOPBACK and site_name not in LOOPBACK):
            present_as_site(request, site.netloc)
        return get_response(request)

    return middleware


def present_as_site(request: HttpRequest, host: str) -> None:
    """Many proxies pass on neither the host nor the scheme, so take both from SITE_URL."""
    meta = request.META
    if settings.HTTPS:
        meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
    elif meta.get("HTTP_ORIGIN") == f"http://{request.get_host()}":
        meta["HTTP_ORIGIN"] = settings.SITE_URL
    meta["HTTP_HOST"] = host


def is_local(name: str) -> bool:
    """A stranger's page cannot be served from such a name."""
    return "." not in name or name.endswith(LOCAL_ENDINGS) or parse(name.strip("[]")) is not None


def client_address(request: HttpRequest) -> str | None:
    """The visitor's IP address. Only what our own proxies added to X-Forwarded-For is believed."""
    peer = parse(request.META.get("REMOTE_ADDR", ""))
    if peer is None:
        return None
    proxies = settings.PROXIES
    if proxies is None:
        # We never speak TLS ourselves, so under HTTPS a private peer is the proxy.
        proxies = int(peer.is_loopback or (settings.HTTPS and peer.is_private))
    chain = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    client = (parse(chain[-proxies]) if 0 < proxies <= len(chain) else None) or peer
    if client.version == 6:
        # One household has a whole /64 to choose from.
        return str(ipaddress.IPv6Network((int(client), 64), strict=False)[0])
    return str(client)


def parse(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if address.version == 6 else address
