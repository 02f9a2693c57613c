"""A form acts once, however often it arrives. A repeat gets the answer that the first got.

Two requests with the same fields from the same page are one form, sent twice. The page is known by
the `gesture` that our script adds, or else by its CSRF token, which Django masks afresh each time.
A view that has changed something answers with a redirect, and only those answers are kept: a form
that was refused may be sent again.
"""

import hashlib
import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from magranax.models import Receipt

from . import errors

TOKEN = "csrfmiddlewaretoken"
KEPT_FOR = timedelta(days=1)
# A phone that never heard the answer to a result may not open the site until another club night.
LASTING_KEPT_FOR = timedelta(days=365)
WAIT_SECONDS = 10  # less than the browser waits for an answer


class RepeatMiddleware(MiddlewareMixin):
    """Comes before the CSRF check, because signing in changes the token that a repeat carries."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        # Another site's form comes without the cookie, so it cannot be handed a stored sign-in.
        if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return None
        if TOKEN not in request.POST:
            return None
        page = keyed_hash(request.POST.get("gesture") or request.POST[TOKEN])
        fingerprint, give_up = fingerprint_of(request, page), time.monotonic() + WAIT_SECONDS
        while time.monotonic() < give_up:
            receipt, is_first = Receipt.objects.get_or_create(
                fingerprint=fingerprint,
                defaults={"page": page, "lasting": "lasting" in request.POST},
            )
            if is_first:
                request.META["receipt"] = receipt
                return None
            if receipt.location:
                return replay(receipt)
            time.sleep(0.1)
        advice = "Wait a little, then reload the page to see whether the form went through."
        return errors.page(409, "The site is still working on this form", advice)

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        redirects = isinstance(response, HttpResponseRedirect)
        signed_out = redirects and "/login/?next=" in response.url
        if receipt := request.META.get("receipt"):
            if redirects and not signed_out:
                keep(receipt, response, by_token="gesture" not in request.POST)
            else:
                receipt.delete()
        # A script cannot read a redirect, and following one would use up the next page's messages.
        if redirects and "X-Sent-By-Script" in request.headers:
            response.status_code = 401 if signed_out else 204
        return response  # type: ignore[no-any-return]


def forget_old_receipts() -> None:
    now = timezone.now()
    old = Receipt.objects.filter(
        Q(lasting=False, at__lt=now - KEPT_FOR) | Q(at__lt=now - LASTING_KEPT_FOR)
    )
    if old.exists():  # Even a deletion of nothing would take SQLite's write lock.
        old.delete()


def fingerprint_of(request: HttpRequest, page: str) -> str:
    fields = sorted(field for field in request.POST.lists() if field[0] != TOKEN)
    files = [
        (name, upload.name, digest_of(upload))
        for name, uploads in request.FILES.lists()
        for upload in uploads
    ]
    return keyed_hash(repr((page, request.get_full_path(), fields, files)))


def keyed_hash(text: str) -> str:
    """Keyed, because the text may hold a password."""
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()


def digest_of(upload: Any) -> str:
    digest = hashlib.file_digest(upload.file, "sha256").hexdigest()
    upload.seek(0)
    return digest


def keep(receipt: Receipt, response: HttpResponseRedirect, by_token: bool) -> None:
    """The cookies carry the message that says what was done, and a newcomer's sign-in."""
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    # A program may use one token throughout. If it pauses, resumes and pauses, it means all three.
    if by_token:
        Receipt.objects.filter(page=receipt.page).exclude(location="").delete()
    Receipt.objects.filter(pk=receipt.pk).update(location=response.url, cookies=cookies)


def replay(receipt: Receipt) -> HttpResponse:
    response = HttpResponseRedirect(receipt.location, headers={"X-Repeat": "yes"})
    for cookie in receipt.cookies:
        response.cookies.load(cookie)
    return response
