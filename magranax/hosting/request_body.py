"""The limits on a request's body. Django stores the whole body before any middleware runs."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.db import connections
from django.urls import is_valid_path

from battles.stories.photos import LARGEST_STORY_MB
from magranax import api
from magranax.api import limits

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MEGABYTE = 2**20
LARGEST_REQUEST_MB = 100
LARGEST_IMPORT_MB = 2048
# An upload that sends nothing for this long is dropped, as when a phone has left the Wi-Fi.
SILENCE_SECONDS = 120


@dataclass
class TooLarge(Exception):
    megabytes: int  # the limit


class LimitedBody:
    """Counts the body as it arrives, because a chunked request does not declare its size."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        self.scope, self.source = scope, receive
        self.declared = dict(scope["headers"]).get(b"content-length")
        self.received = 0
        self.complete = False
        self.megabytes: int | None = None  # looked up only for a large body

    async def receive(self) -> Message:
        if self.complete:
            return await self.source()
        await self.check(int(self.declared or 0))
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await self.source()
        except TimeoutError:
            return {"type": "http.disconnect"}
        self.received += len(message.get("body", b""))
        await self.check(self.received)
        self.complete = not message.get("more_body")
        if self.complete and self.declared is None and self.received:
            # Django's forms, and its own limits, go by this header.
            length = (b"content-length", b"%d" % self.received)
            self.scope["headers"] = [*self.scope["headers"], length]
        elif self.complete and self.received < int(self.declared or 0):
            return {"type": "http.disconnect"}
        return message

    async def check(self, size: int) -> None:
        if self.scope["path"].startswith(api.PREFIX) and size > limits.LARGEST_BODY_KB * 2**10:
            raise limits.too_large()
        if size > LARGEST_REQUEST_MB * MEGABYTE:
            self.megabytes = self.megabytes or await most_megabytes(self.scope)
            if size > self.megabytes * MEGABYTE:
                raise TooLarge(self.megabytes)


@sync_to_async
def most_megabytes(scope: Scope) -> int:
    """An import and a battle's photos may be larger, from someone who may send them."""
    route = match.url_name if (match := is_valid_path(scope["path"])) else None
    if route not in ("campaign-import", "battle-story"):
        return LARGEST_REQUEST_MB
    request = ASGIRequest(scope, io.BytesIO())
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    try:
        user = auth.get_user(request)
        if route == "battle-story":
            return LARGEST_STORY_MB if user.is_authenticated else LARGEST_REQUEST_MB
        may_import = getattr(user, "may_start_campaigns", False)
        return LARGEST_IMPORT_MB if may_import else LARGEST_REQUEST_MB
    finally:
        connections.close_all()
