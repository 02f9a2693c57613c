from collections.abc import Callable
from typing import Any
from zoneinfo import ZoneInfoNotFoundError

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from magranax import errors

LARGEST_REQUEST_MB = 100
LARGEST_IMPORT_MB = 2048
TEXT = ("text/", "image/svg", "application/json", "application/javascript", "font/ttf")


class GZipTextMiddleware(GZipMiddleware):
    """Leaves photos, fonts and archives alone: they are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 206 and response.get("Content-Type", "").startswith(TEXT):
            return super().process_response(request, response)
        return response


class UserMiddleware(AuthenticationMiddleware):
    """Switches to the user's time zone on loading them, so a view that needs no user loads none."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        timezone.deactivate()
        lazy_user: Any = SimpleLazyObject(lambda: self.load_user(request))
        request.user = lazy_user

    def load_user(self, request: HttpRequest) -> object:
        user = auth.get_user(request)
        if user.is_authenticated:
            try:
                timezone.activate(user.time_zone)
            except (ZoneInfoNotFoundError, ValueError):
                timezone.deactivate()
        return user


def size_limit_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Django would write an upload of any size to disk before a form could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > LARGEST_REQUEST_MB * 2**20:
            importing = request.path == reverse("campaign-import")
            most = LARGEST_IMPORT_MB if importing else LARGEST_REQUEST_MB
            if int(length) > most * 2**20:
                advice = f"This form can carry at most {most} MB. Go back and send less."
                return errors.page(413, "That is too much to send", advice)
        return get_response(request)

    return middleware
