"""The web server: a supervisor, and one worker process that answers requests and runs the clock."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from functools import partial

import django
from django.conf import settings
from django.db import connection, connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from campaign.processes import end_with_parent

from . import network, uploads

log = logging.getLogger(__name__)

# Every open page keeps a connection or two.
CONNECTIONS = 4096
TICK_SECONDS = 5
# A thread gives up Python's lock for each row that it reads. Beside long work, such as an export,
# it waits this long to get the lock back. At Python's own 5 ms, a move then takes over a second.
SWITCH_SECONDS = 0.0002


def check_port(host: str, port: int) -> str:
    """Return the IP address to listen on. Granian would share a busy port without a word."""
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    if host == "localhost":
        family, address = socket.AF_INET, ("127.0.0.1", port)
    socket.create_server(address, family=family).close()
    return str(address[0])


def urls_for(host: str, port: int) -> list[str]:
    """The addresses at which people may reach a server that listens here, the likeliest first."""
    hosts = (network.addresses() or ["localhost"]) if host in ("0.0.0.0", "::") else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def run(host: str, port: int) -> None:
    allow_many_connections()
    # The worker must not inherit our connections.
    connections.close_all()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    # Or the worker's collector would write to every object that it inherits, and so copy them all.
    gc.collect()
    gc.freeze()
    granian = Granian(
        "magranax",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        granian.on_startup(partial(stop_on_hangup, signal.getsignal(signal.SIGHUP)))
    granian.serve(target_loader=partial(start_worker, settings.SITE_URL), wrap_loader=False)


def stop_on_hangup(inherited: object) -> None:
    """A closed terminal sends SIGHUP, which granian takes for "reload". `nohup` is respected."""
    if inherited == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def start_worker(site_url: str) -> Callable[..., Awaitable[None]]:
    settings.SITE_URL = site_url
    django.setup(set_prefix=False)
    sys.setswitchinterval(SWITCH_SECONDS)
    end_with_parent()  # or it would keep the port
    # These need the models, which are loaded only now.
    from campaign.forecast import background

    from . import asgi, clock

    beat(background.doubt_running)
    for chore in (*clock.CHORES, uploads.settle):
        threading.Thread(target=keep_time, args=[chore], daemon=True).start()
    application = asgi.Application()
    # Once the loop runs, because granian sets its own handlers until then.
    asyncio.get_event_loop().call_soon(on_stopping, application.watcher.end_streams)
    return application


def on_stopping(callback: Callable[[], None]) -> None:
    """Granian waits for every answer to end before it stops, and a stream would not."""
    loop = asyncio.get_running_loop()

    def handle(granians: object, *args: object) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(granians):
            granians(*args)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(handle, signal.getsignal(number)))


def keep_time(tick: Callable[[], object]) -> None:
    while True:
        time.sleep(TICK_SECONDS)
        beat(tick)


def beat(tick: Callable[[], object]) -> None:
    try:
        # After PostgreSQL restarts, this spares requests from meeting each dead connection.
        if pool := getattr(connection, "pool", None):
            pool.check()
        tick()
    except Exception:
        log.exception("The clock missed a tick, and will try again.")
    finally:
        connections.close_all()
