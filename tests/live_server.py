"""The site's ASGI application under granian, on a thread of the tests' own process."""

import asyncio
import threading

from granian.constants import HTTPModes, Interfaces
from granian.server.embed import Server

from tests.processes import free_port, is_listening, wait_until


class LiveServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"

    def __str__(self):
        return self.url

    def __enter__(self):
        threading.Thread(target=asyncio.run, args=[self.serve()], daemon=True).start()
        wait_until(lambda: is_listening(self.port), "the live server")
        return self

    async def serve(self):
        from magranax.hosting.asgi import Application

        self.loop, self.application = asyncio.get_running_loop(), Application()
        self.granian = Server(
            self.application,
            port=self.port,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,
            backpressure=1024,
            log_enabled=False,
        )
        await self.granian.serve()

    def __exit__(self, *error):
        self.loop.call_soon_threadsafe(self.granian.stop)
        wait_until(lambda: not is_listening(self.port), "the live server to stop")
