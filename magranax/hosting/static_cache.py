"""Django's answers for static files, kept in memory.

A first visit asks for some forty files, which Django would read and compress for each visitor.
A file's address changes when the file does, so a kept answer is never out of date.
"""

from collections.abc import Awaitable, Callable

from django.conf import settings
from django.middleware.gzip import re_accepts_gzip

from .request_body import Message, Receive, Scope, Send

App = Callable[[Scope, Receive, Send], Awaitable[None]]
CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}


class StaticCache:
    def __init__(self, django: App) -> None:
        self.django = django
        self.answers: dict[tuple[str, bool], list[Message]] = {}  # by path, and whether gzipped

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        is_a_file = scope["method"] == "GET" and scope["path"].startswith(settings.STATIC_URL)
        if not is_a_file or headers.keys() & CONDITIONS:
            return await self.django(scope, receive, send)
        accepted = [value for name, value in scope["headers"] if name == b"accept-encoding"]
        gzipped = bool(re_accepts_gzip.search(b",".join(accepted).decode("latin-1")))
        if kept := self.answers.get((scope["path"], gzipped)):
            for message in kept:
                await send(message)
            return
        sent: list[Message] = []

        async def note_and_send(message: Message) -> None:
            sent.append(message)
            await send(message)

        await self.django(scope, receive, note_and_send)
        # An answer stops short if the visitor hangs up.
        if len(sent) > 1 and sent[0]["status"] == 200 and not sent[-1].get("more_body"):
            body = b"".join(message.get("body", b"") for message in sent)
            whole = {"type": "http.response.body", "body": body}
            self.answers[scope["path"], gzipped] = [sent[0], whole]
