"""How much a fight has cost so far. It is counted and not timed, so every machine agrees."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rulesets.core import limits

# What a call into numpy, and an entry written to an array, are worth in multiplications.
_A_CALL, _AN_ENTRY = 10_000, 10


class TooMuchWork(Exception):
    pass


_when_heavy: ContextVar[Callable[[], None] | None] = ContextVar("when_heavy", default=None)


@contextmanager
def when_heavy(call: Callable[[], None]) -> Iterator[None]:
    """Call this whenever a question proves heavy. It may raise, to give the question up."""
    token = _when_heavy.set(call)
    try:
        yield
    finally:
        _when_heavy.reset(token)


def announce_heavy() -> None:
    if call := _when_heavy.get():
        call()


class Work:
    def __init__(self) -> None:
        self.done = 0
        self.budget: int | None = None

    def add(self, calls: int = 0, entries: int = 0, products: int = 0) -> None:
        light = self.done <= limits.LIGHT_WORK
        self.done += calls * _A_CALL + entries * _AN_ENTRY + products
        if light and self.done > limits.LIGHT_WORK:
            announce_heavy()
        if self.budget is not None and self.done > self.budget:
            raise TooMuchWork
