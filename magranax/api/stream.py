"""The stream of events. Django checks who is asking, and hands over to the pages' own stream."""

from django.http import HttpResponse
from ninja import Router

from magranax.hosting.request_body import Message, Receive, Send
from magranax.live import addresses
from magranax.live import stream as live
from magranax.live.news import News
from magranax.live.watcher import Watcher

from .callers import TOKEN_OPTIONAL, Request
from .errors import answers

router = Router()

_HAND_OVER = "x-stream"
_HEADERS = [*live.HEADERS, (b"access-control-allow-origin", b"*")]
_CONTENT = {"content": {"text/event-stream": {"schema": {"type": "string"}}}}


@router.get(
    "/{slug:slug}/stream",
    response=answers(None),
    openapi_extra=TOKEN_OPTIONAL | {"responses": {200: _CONTENT}},
)
def stream(request: Request, slug: str) -> HttpResponse:
    """Server-sent events, each with `last_entry` and `version`. It ends after five minutes.

    `version` changes with each entry, and also when the calendar or who is coming changes.
    """
    campaign, user = request.auth.viewer(slug).campaign, request.auth.user
    if request.META["REQUEST_METHOD"] == "HEAD":
        return HttpResponse(content_type="text/event-stream")
    address = addresses.address_for(addresses.Audience(user.pk if user else None, campaign.slug))
    return HttpResponse(content_type="text/event-stream", headers={_HAND_OVER: address})


class HandOver:
    """Passes Django's answer on, unless it names a stream, which would hold one of its threads."""

    def __init__(self, send: Send) -> None:
        self.onward, self.address = send, b""

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.address = dict(message["headers"]).get(_HAND_OVER.encode(), b"")
        if not self.address:
            await self.onward(message)

    async def follow(self, watcher: Watcher, receive: Receive) -> None:
        """Serve the stream that Django named, if it named one."""
        if address := self.address.decode():
            await live.serve(watcher, address, receive, self.onward, _HEADERS, _offered)


def _offered(news: News) -> News:
    return {"last_entry": news["entry"], "version": news["night"]}
