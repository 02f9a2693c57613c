"""A form acts once, however often it arrives. A repeat gets the answer that the first got.

Django masks the CSRF token afresh for every page that it draws, so two requests with the same
token and the same fields are one form, sent twice. A view that has changed something answers with
a redirect, and only those answers are kept: a form that was refused may be sent again.
"""

import hashlib
import time
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from magranax import errors
from magranax.models import Receipt

KEPT_FOR = timedelta(days=1)
WAIT_SECONDS = 10  # less than the browser waits for an answer


class RepeatMiddleware(MiddlewareMixin):
    """Comes before the CSRF check, because signing in changes the token that a repeat carries."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
            return None
        Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        fingerprint, give_up = fingerprint_of(request), time.monotonic() + WAIT_SECONDS
        while time.monotonic() < give_up:
            receipt, is_first = Receipt.objects.get_or_create(fingerprint=fingerprint)
            if is_first:
                request.META["receipt"] = receipt
                return None
            if receipt.location:
                return replay(receipt)
            time.sleep(0.1)
        advice = "Wait a little, then reload the page to see whether it went through."
        return errors.page(409, "The site is still working on this form", advice)

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        redirects = isinstance(response, HttpResponseRedirect)
        if receipt := request.META.get("receipt"):
            if redirects:
                keep(receipt, response)
            else:
                receipt.delete()
        # A script cannot read a redirect, and following one would use up the next page's messages.
        if redirects and "X-Sent-By-Script" in request.headers:
            response.status_code = 204
        return response  # type: ignore[no-any-return]


def fingerprint_of(request: HttpRequest) -> str:
    """Keyed, because the fields may hold a password."""
    files = [
        (name, upload.name, digest_of(upload))
        for name, uploads in request.FILES.lists()
        for upload in uploads
    ]
    sent = repr((request.get_full_path(), sorted(request.POST.lists()), files))
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def digest_of(upload: Any) -> str:
    digest = hashlib.file_digest(upload.file, "sha256").hexdigest()
    upload.seek(0)
    return digest


def keep(receipt: Receipt, response: HttpResponseRedirect) -> None:
    """The cookies carry the message that says what was done, and a newcomer's sign-in."""
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    Receipt.objects.filter(pk=receipt.pk).update(location=response.url, cookies=cookies)


def replay(receipt: Receipt) -> HttpResponse:
    response = HttpResponseRedirect(receipt.location)
    for cookie in receipt.cookies:
        response.cookies.load(cookie)
    return response
