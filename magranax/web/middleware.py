import re
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from . import errors

TEXT = ("text/", "image/svg", "application/json", "application/javascript", "font/ttf")


class GZipTextMiddleware(GZipMiddleware):
    """Leaves photos, fonts and archives alone: they are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        if response.status_code == 206 or not kind.startswith(TEXT):
            return response
        return super().process_response(request, response)


class TimeZoneMiddleware(MiddlewareMixin):
    """Times are shown and typed in the user's own zone."""

    def process_request(self, request: HttpRequest) -> None:
        timezone.deactivate()
        if request.user.is_authenticated:
            with suppress(ZoneInfoNotFoundError, ValueError):
                timezone.activate(request.user.time_zone)


class LineBreakMiddleware(MiddlewareMixin):
    """A browser sends a line break as two characters, which would both count against a limit."""

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        if request.method == "POST":
            fields: Any = request.POST.copy()
            for name, values in request.POST.lists():
                fields.setlist(name, [value.replace("\r\n", "\n") for value in values])
            request.POST = fields


class OldPageMiddleware(MiddlewareMixin):
    """A page left open from release 1 still polls, with `since` or `seen`. Tell it to reload."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "HX-Request" not in request.headers:
            return None
        polled = re.fullmatch("/c/[^/]+/(poll|screen|setup)/", request.path)
        if "since" in request.GET or (polled and "seen" in request.GET):
            return HttpResponseClientRefresh()
        return None


class WrongMethodMiddleware(MiddlewareMixin):
    """Django's own answer is empty, which a browser shows as a site that is not working."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        page = errors.wrong_method(request)
        page["Allow"] = response["Allow"]
        return page
