"""The stream of server-sent events. It is outside Django, where it would hold a thread."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.core.signing import BadSignature

from magranax.hosting.request_body import Receive, Send

from . import addresses
from .news import News
from .watcher import Listener, Watcher

# The news is repeated this often, so that neither a proxy nor the page takes the stream for dead.
REPEAT_SECONDS = 15
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]


async def serve(
    watcher: Watcher,
    address: str,
    receive: Receive,
    send: Send,
    headers: Sequence[tuple[bytes, bytes]] = HEADERS,
    told: Callable[[News], News] = dict,
) -> None:
    """`told` gives the part of the news that this stream tells."""
    try:
        audience, seconds_left = addresses.read(address)
    except BadSignature:
        await send({"type": "http.response.start", "status": 403, "headers": []})
    else:
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        with watcher.listening(audience) as listener:
            tasks = [
                asyncio.create_task(_relay(listener, send, told)),
                asyncio.create_task(_gone(receive)),
            ]
            await asyncio.wait(tasks, timeout=seconds_left, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
    await send({"type": "http.response.body"})


async def _relay(listener: Listener, send: Send, told: Callable[[News], News]) -> None:
    await listener.changed.wait()
    while listener.news is not None:
        listener.changed.clear()
        event = f"data: {json.dumps(told(listener.news))}\n\n".encode()
        await send({"type": "http.response.body", "body": event, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(REPEAT_SECONDS):
                await listener.changed.wait()


async def _gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
