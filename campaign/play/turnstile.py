"""Open map pages are answered one at a time, which is quicker than side by side.

SQLite hands Python's lock to another thread at every row that it reads, so threads that draw maps
together spend much of their time changing places, and a move has to contend with them all.
"""

import threading
import time
from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase

from campaign.web.access import View

# So that one request that hangs cannot hold up the rest for ever.
LONGEST_WAIT_SECONDS = 1
# Each that waits holds one of the server's threads, and a move must find one free.
CROWD = 12
# A move that takes longer than this is waiting for something else, such as the database.
LONGEST_PAUSE_SECONDS = 0.1

_turnstile = threading.Lock()
_waiting: set[int] = set()  # threads
_moving: dict[int, float] = {}  # threads, and until when each holds pages back
_moved = threading.Condition()


def is_crowded() -> bool:
    return len(_waiting) >= CROWD


def one_at_a_time(view: View) -> View:
    @wraps(view)
    def in_turn(*args: Any, **kwargs: Any) -> HttpResponseBase:
        _waiting.add(threading.get_ident())
        admitted = _turnstile.acquire(timeout=LONGEST_WAIT_SECONDS)
        with _moved:
            _moved.wait_for(lambda: not _moving, max([0, *_moving.values()]) - time.monotonic())
        _waiting.remove(threading.get_ident())
        try:
            return view(*args, **kwargs)
        finally:
            if admitted:
                _turnstile.release()

    return in_turn


def before_map_pages(view: View) -> View:
    """For a move: no map page starts until it is done."""

    @wraps(view)
    def first(*args: Any, **kwargs: Any) -> HttpResponseBase:
        with _moved:
            _moving[threading.get_ident()] = time.monotonic() + LONGEST_PAUSE_SECONDS
        try:
            return view(*args, **kwargs)
        finally:
            with _moved:
                del _moving[threading.get_ident()]
                _moved.notify_all()

    return first
