"""How much may be sent, and how often."""

import math
import time

from django.core.cache import cache

from .errors import ApiError

LARGEST_BODY_KB = 64
REQUESTS_A_MINUTE = 600  # for all of one account's tokens together
VISITS_A_MINUTE = 300  # for one address, with no valid token
PAGE = 100


def too_large() -> ApiError:
    return ApiError(413, "too-large", f"A request's body can be at most {LARGEST_BODY_KB} KB.")


def count(caller: str, most: int) -> None:
    """Count a request in this minute of the clock, and refuse it if it is one too many."""
    key, seconds_left = f"api:{caller}", 60 - time.time() % 60
    cache.add(key, 0, timeout=seconds_left)
    try:
        requests = cache.incr(key)
    except ValueError:  # The minute has just ended.
        return
    if requests > most:
        wait = math.ceil(seconds_left)
        message = f"The limit is {most} requests a minute. Try again in {wait} s."
        raise ApiError(429, "too-many-requests", message, headers={"Retry-After": str(wait)})
