"""Our error pages. Each tells the visitor what to do, and the host what to set."""

import logging
import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from magranax.hosting import diagnostics

log = logging.getLogger(__name__)


def page(
    status: int, title: str, advice: str, for_host: str = "", request: HttpRequest | None = None
) -> HttpResponse:
    """With no request, the page needs neither the session nor the database."""
    if for_host:
        log.warning("%s. %s", title, for_host)
    context = {"status": status, "title": title, "advice": advice, "for_host": for_host}
    return HttpResponse(render_to_string("error.html", context, request), status=status)


def unknown_address(request: HttpRequest) -> HttpResponse:
    host = request.get_host()
    forwarded = request.headers.get("X-Forwarded-Proto")
    scheme = "http" if forwarded == "http" or (":" in host and not forwarded) else "https"
    return page(
        400,
        "This site does not know that address",
        f"You asked for {host}. Check the link, or show this page to whoever runs the site.",
        set_site_url(f"{scheme}://{host}"),
    )


def set_site_url(address: str) -> str:
    now = settings.SITE_URL if settings.SITE_URL_IS_SET else "not set"
    return (
        f"SITE_URL is {now}. If players should reach this site at {address}, "
        f"set SITE_URL={address} and restart it."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    title = "That form was not accepted"
    origin = request.headers.get("Origin", "null")
    if reason.startswith("Origin checking failed") and origin != "null":
        where = f" Open the site at {settings.SITE_URL}." if settings.SITE_URL_IS_SET else ""
        advice = f"It was sent from {origin}, which this site does not know as its own address."
        return page(403, title, f"{advice} Nothing was changed.{where}", set_site_url(origin))
    if "cookie not set" in reason:
        advice = (
            "Your browser sent no cookie. Allow cookies for this site, then go back and reload."
        )
    else:
        advice = (
            "The page was out of date, perhaps because you signed in or out in another tab. "
            "Go back, copy anything you typed, reload and send it again."
        )
    return page(403, title, f"Nothing was changed. {advice}", request=request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    title = "The site could not read that request"
    if isinstance(exception, DisallowedHost):
        for_host = "The Host header is not a valid name. Have the proxy send the name in SITE_URL."
        return page(400, title, "Check the address.", for_host)
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        advice = f"You chose over {most} files, so nothing was saved. Go back and choose fewer."
        return page(400, "That is too many files", advice)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return page(400, "That is too much to send", "Go back and send less at a time.")
    return page(400, title, "Nothing was changed. Go back, reload the page and try again.")


def too_large(megabytes: int) -> HttpResponse:
    advice = f"This form can carry at most {megabytes} MB. Go back and send less."
    return page(413, "That is too much to send", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Your account may not do this. Ask your GM or the site's admin."
    return page(403, "That is not yours to do", advice, request=request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "The link may be mistyped or withdrawn, or lead to a private campaign. "
        "Its GM can send you an invite."
    )
    return page(404, "There is nothing here", advice, request=request)


def wrong_method(request: HttpRequest) -> HttpResponse:
    advice = "Nothing was changed. Go back to the page that you were on, and use its button again."
    return page(405, "That address cannot be opened this way", advice, request=request)


def server_error(request: HttpRequest) -> HttpResponse:
    check = "Check whether your last move went through before you make it again."
    if for_host := diagnostics.explain(sys.exception()):
        response = page(503, "The site is in trouble", f"Try again shortly. {check}", for_host)
        response["Retry-After"] = "5"
        return response
    advice = f"The fault is ours, and the details are in the server's log. {check}"
    return page(500, "Something went wrong", advice)
