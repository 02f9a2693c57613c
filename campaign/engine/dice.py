"""Where rolls come from. Each roll is asked for by its place in play."""

import hmac
import random
from typing import Protocol, TypeVar

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, place: str, sides: int = 6) -> int: ...


class SecretDice:
    """The same place always gives the same roll, so a rewind cannot fish for a better one."""

    def __init__(self, secret: str) -> None:
        self._key = secret.encode()

    def roll(self, place: str, sides: int = 6) -> int:
        digest = hmac.digest(self._key, place.encode(), "sha256")
        return int.from_bytes(digest) % sides + 1


class SeededDice:
    """Quick, repeatable dice for simulations."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed).random

    def roll(self, place: str, sides: int = 6) -> int:
        return int(self._random() * sides) + 1


def draw(dice: Dice, place: str, pool: list[T], count: int) -> list[T]:
    """Up to `count` different members of the pool, at random."""
    left = list(pool)
    return [
        left.pop(dice.roll(f"{place}, draw {n}", len(left)) - 1)
        for n in range(1, min(count, len(left)) + 1)
    ]
