"""Heavy questions are worked out one at a time, and their answers are remembered.

Anyone may ask one, and a crowd that did would otherwise take the processor from the players.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from rulesets.core.work import when_heavy

T = TypeVar("T")
REMEMBERED = 32

_working = threading.Lock()
_remembering = threading.Lock()
_answers: dict[str, Any] = {}  # by address; None for a heavy question that has no answer yet


class Busy(Exception):
    """Another heavy question is being worked out. To wait for it would hold a thread."""


def answer(address: str, work_out: Callable[[], T]) -> T:
    known: T | None = _answers.get(address)
    if known is not None:
        return known
    with ExitStack() as turn:
        has_turn = False

        def take_turn() -> None:
            nonlocal has_turn
            if not has_turn:
                _remember(address, None)
                if not _working.acquire(blocking=False):
                    raise Busy
                turn.callback(_working.release)
                has_turn = True

        if address in _answers:
            take_turn()
        with when_heavy(take_turn):
            result = work_out()
        if has_turn:
            _remember(address, result)
        return result


def forget() -> None:
    _answers.clear()


def _remember(address: str, result: object) -> None:
    with _remembering:
        if _answers.get(address) is None:
            _answers[address] = result
        if len(_answers) > REMEMBERED:
            del _answers[next(iter(_answers))]
