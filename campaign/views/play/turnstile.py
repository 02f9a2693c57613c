"""Open map pages are answered one at a time, which is quicker than side by side.

SQLite hands Python's lock to another thread at every row that it reads, so threads that draw maps
together spend much of their time changing places, and a move has to contend with them all.
"""

import threading
from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase

from campaign.views.access import View

# So that one request that hangs cannot hold up the rest for ever.
LONGEST_WAIT_SECONDS = 1

_turnstile = threading.Lock()


def one_at_a_time(view: View) -> View:
    @wraps(view)
    def in_turn(*args: Any, **kwargs: Any) -> HttpResponseBase:
        admitted = _turnstile.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            return view(*args, **kwargs)
        finally:
            if admitted:
                _turnstile.release()

    return in_turn
