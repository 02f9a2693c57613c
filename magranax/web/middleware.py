import gzip
import io
import secrets
from collections.abc import Callable
from typing import Any
from zoneinfo import ZoneInfoNotFoundError

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from battles.stories.photos import LARGEST_STORY_MB

from . import errors

LARGEST_REQUEST_MB = 100
LARGEST_IMPORT_MB = 2048
LARGE_PAGE = 50_000  # bytes
TEXT = ("text/", "image/svg", "application/json", "application/javascript", "font/ttf")


class GZipTextMiddleware(GZipMiddleware):
    """Leaves photos, fonts and archives alone: they are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        if response.status_code == 206 or not kind.startswith(TEXT):
            return response
        if (
            isinstance(response, HttpResponse)
            and kind.startswith("text/html")
            and len(response.content) > LARGE_PAGE
            and re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
        ):
            return compress_lightly(response)
        return super().process_response(request, response)


def compress_lightly(page: HttpResponse) -> HttpResponse:
    """Django's level of gzip takes three times as long over a map, to save 2 KB."""
    packed = io.BytesIO()
    padding = "a" * secrets.randbelow(GZipMiddleware.max_random_bytes)  # as Django's, for BREACH
    with gzip.GzipFile(padding, "wb", compresslevel=3, fileobj=packed, mtime=0) as file:
        file.write(page.content)
    page.content = packed.getvalue()
    page["Content-Length"], page["Content-Encoding"] = len(page.content), "gzip"
    patch_vary_headers(page, ["Accept-Encoding"])
    return page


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


class LineBreakMiddleware(MiddlewareMixin):
    """A browser sends a line break as two characters, which would both count against a limit."""

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        if request.method == "POST":
            fields: Any = request.POST.copy()
            for name, values in request.POST.lists():
                fields.setlist(name, [value.replace("\r\n", "\n") for value in values])
            request.POST = fields


def size_limit_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Django would write an upload of any size to disk before a form could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > LARGEST_REQUEST_MB * 2**20:
            most = most_megabytes(request)
            if int(length) > most * 2**20:
                advice = f"This form can carry at most {most} MB. Go back and send less."
                return errors.page(413, "That is too much to send", advice)
        return get_response(request)

    return middleware


def most_megabytes(request: HttpRequest) -> int:
    route = match.url_name if (match := is_valid_path(request.path_info)) else None
    if route == "campaign-import" and getattr(request.user, "may_start_campaigns", False):
        return LARGEST_IMPORT_MB
    if route == "battle-story" and request.user.is_authenticated:
        return LARGEST_STORY_MB
    return LARGEST_REQUEST_MB
