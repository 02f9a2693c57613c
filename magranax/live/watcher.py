"""One watcher in each server reads the news from the database, so it sees every server's moves."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.db import close_old_connections

from .addresses import Audience
from .news import News, NewsReader

log = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.5
# However many moves are made, the watcher leaves the server this long between looks.
REST_SECONDS = 0.05


@dataclass(eq=False)
class Listener:
    audience: Audience
    news: News | None = None  # None once `changed` is set means that the stream must end
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: News | None) -> None:
        if news is None or news != self.news:
            self.news = news
            self.changed.set()


class Watcher:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.reader = NewsReader()
        self.thread = ThreadPoolExecutor(1, "watcher")
        self.hurry = asyncio.Event()
        self.ending = False  # because the server is stopping
        self.task: asyncio.Task[None] | None = None

    @contextmanager
    def listening(self, audience: Audience) -> Iterator[Listener]:
        listener = Listener(audience)
        self.listeners.add(listener)
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self.watch())
        # It waits for the next look. With thousands of pages, some stream is always just starting.
        try:
            yield listener
        finally:
            self.listeners.remove(listener)

    def look_now(self) -> None:
        self.hurry.set()

    def end_streams(self) -> None:
        self.ending = True
        self.look_now()

    async def watch(self) -> None:
        loop = asyncio.get_running_loop()
        while listeners := list(self.listeners):
            self.hurry.clear()
            audiences = {listener.audience for listener in listeners}
            news = await loop.run_in_executor(self.thread, self.look, audiences)
            for listener in listeners:
                listener.tell(None if self.ending else news.get(listener.audience))
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hurry.wait(), LOOK_EVERY_SECONDS - REST_SECONDS)

    def look(self, audiences: set[Audience]) -> dict[Audience, News]:
        """A failure ends every stream, so that pages say they may be out of date, and try again."""
        try:
            return self.reader.read(audiences)
        except Exception:
            log.exception("The news for open pages could not be read.")
            return {}
        finally:
            close_old_connections()
