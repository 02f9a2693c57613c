"""The ASGI application: the stream of news, and Django behind a size limit and a queue."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from magranax.api import stream as api_stream
from magranax.api.errors import ApiError
from magranax.api.middleware import with_headers
from magranax.live import addresses, stream
from magranax.live.watcher import Watcher
from magranax.web import errors

from .request_body import LimitedBody, Message, Receive, Scope, Send, TooLarge
from .static_cache import StaticCache

log = logging.getLogger(__name__)

# The PostgreSQL pool has 24 connections, and the clock and the watcher need some too.
REQUESTS_AT_ONCE = 16
# Anyone may ask for odds, which keep the processor busy. One of these turns may go to a heavy
# question (see `battles.odds.heavy`), and the other is then left for ordinary ones.
ODDS, ODDS_AT_ONCE = "/odds/", 2
# A move has every open page of its campaign catch up. Those requests go one at a time: together
# they would finish no sooner, and would slow whoever is waiting for a tap or a move of their own.
NEWS = b"x-news"


class Application:
    def __init__(self) -> None:
        self.django = Handler()
        self.cached = StaticCache(self.answer_in_turn)
        self.watcher = Watcher()
        self.turns = asyncio.Semaphore(REQUESTS_AT_ONCE)
        self.odds_turns = asyncio.Semaphore(ODDS_AT_ONCE)
        self.news_turn = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].startswith(addresses.PREFIX):
            return await stream.serve(self.watcher, scope["path"], receive, send)
        answer = api_stream.HandOver(send)
        try:
            await self.cached(scope, LimitedBody(scope, receive).receive, answer.send)
        except ApiError as error:
            await self.django.send_response(with_headers(error.response()), send)
        except TooLarge as error:
            await self.django.send_response(errors.too_large(error.megabytes), send)
        except OSError:
            log.exception("A request could not be stored.")
            await self.django.send_response(errors.server_error(HttpRequest()), send)
        if scope["method"] == "POST":
            self.watcher.look_now()
        await answer.follow(self.watcher, receive)

    async def answer_in_turn(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A turn lasts from the end of the request to the start of the answer.

        So a slow upload or download keeps nobody else waiting.
        """
        async with AsyncExitStack() as turn:

            async def receive_then_queue() -> Message:
                message = await receive()
                if message["type"] == "http.request" and not message.get("more_body"):
                    if scope["path"].startswith(ODDS):
                        await turn.enter_async_context(self.odds_turns)
                    elif NEWS in dict(scope["headers"]):
                        await turn.enter_async_context(self.news_turn)
                    await turn.enter_async_context(self.turns)
                return message

            async def end_turn_then_send(message: Message) -> None:
                await turn.aclose()
                await send(message)

            await self.django(scope, receive_then_queue, end_turn_then_send)


class Handler(ASGIHandler):
    """Runs a request's middleware and view in one piece, on one of a few lasting threads.

    Django's handler would drop the rest of the middleware when a visitor hangs up, so a form that
    acted would get no receipt. It would also draw error pages on other threads, whose database
    connections nothing closes. A lasting thread keeps its connection to SQLite, which would
    otherwise read the schema and prepare each query anew for every request.
    """

    def __init__(self) -> None:
        super().__init__()
        self.threads = ThreadPoolExecutor(REQUESTS_AT_ONCE, "request")

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        answer = sync_to_async(self.answer, thread_sensitive=False, executor=self.threads)
        return await answer(request)

    def answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            response = self.get_response(request)
        finally:
            close_old_connections()  # PostgreSQL's goes back to its pool before a slow download
        if response.status_code >= 500:
            connections.close_all()  # a query left half read would hold this thread in the past
        if isinstance(response, StreamingHttpResponse):
            parts: Any = response.streaming_content
            response.streaming_content = one_by_one(parts)
        return response


async def one_by_one(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Given an ordinary iterator, Django would read a whole file into memory before sending it."""
    while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
        yield part
