"""Dice notation, as people type it: `D6`, `d3`, `2d6 − 1`, `2D6×3`, `3+D3`, `3`."""

import re
import unicodedata
from random import Random
from typing import NamedTuple

import numpy as np

from rulesets.core import limits
from rulesets.core.chance import Chances, repeated
from rulesets.core.errors import quoted

_SAME = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×✕", "x"))
_TERM = re.compile(r"([+-]) ?(?:(?:(\d+) ?x ?)?(\d*) ?d ?(\d+)(?: ?x ?(\d+))?|(\d+)) ?", re.ASCII)
_MOST_TAKEN_OFF = 10


def tidy(text: str) -> str:
    """The text in lower case, with its spaces, dashes and times signs made uniform."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SAME)
    return " ".join(text.lower().replace("*", "x").split())


class Handful(NamedTuple):
    number: int
    sides: int
    times: int = 1


class Dice(NamedTuple):
    """A sum of dice and a fixed number, such as 2D6+1. The total is never below `least`."""

    plus: int = 0
    handfuls: tuple[Handful, ...] = ()
    least: int = 0

    @classmethod
    def parse(cls, text: str, most: int = limits.ATTACKS) -> "Dice":
        """Raises ValueError, with a cause that a player can read."""
        unreadable = "is not a number or dice such as 3, D6 or 2D6+1"
        if len(text) > 40:
            raise ValueError(f"{quoted(text)} {unreadable}")
        signed = tidy(text)
        if signed.isdecimal() and int(signed) <= most:
            return cls(int(signed))
        signed = signed if signed.startswith(("+", "-")) else f"+{signed}"
        plus, handfuls, position = 0, [], 0
        while position < len(signed):
            term = _TERM.match(signed, position)
            if not term or (term[1] == "-" and not term[6]):
                raise ValueError(f"{quoted(text)} {unreadable}")
            sign, before, number, sides, after, fixed = term.groups()
            if fixed:
                plus += int(sign + fixed)
            else:
                times = int(before or 1) * int(after or 1)
                handfuls.append(Handful(int(number or 1), int(sides), times))
            position = term.end()
        if any(number < 1 or sides < 2 or times < 1 for number, sides, times in handfuls):
            raise ValueError(f"{quoted(text)} needs at least one die, of two or more sides")
        if plus < 0 and not handfuls:
            raise ValueError(f"{quoted(text)} is below 0")
        if plus < -_MOST_TAKEN_OFF:
            raise ValueError(f"{quoted(text)} takes off more than the limit of {_MOST_TAKEN_OFF}")
        dice = cls(plus, tuple(handfuls))
        if dice.highest > most:
            raise ValueError(f"{quoted(text)} can come to more than the limit of {most:,}")
        return dice

    @property
    def highest(self) -> int:
        if not self.handfuls:
            return max(self.plus, self.least)
        rolled = sum([number * sides * times for number, sides, times in self.handfuls])
        return max(rolled + self.plus, self.least)

    def add(self, more: int, least: int = 0) -> "Dice":
        return Dice(self.plus + more, self.handfuls, least)

    def doubled(self) -> "Dice":
        handfuls = tuple(each._replace(times=each.times * 2) for each in self.handfuls)
        return Dice(self.plus * 2, handfuls)

    def totals(self) -> dict[int, float]:
        """Each possible total, with its chance."""
        if not self.handfuls:
            return {max(self.plus, self.least): 1.0}
        rolled = None
        for number, sides, times in self.handfuls:
            one = np.zeros(sides * times + 1)
            one[times::times] = 1 / sides
            handful = repeated(one, number)
            rolled = handful if rolled is None else np.convolve(rolled, handful)
        assert rolled is not None
        totals: dict[int, float] = {}
        for total, chance in enumerate(rolled.tolist(), self.plus):
            if chance:
                total = max(total, self.least)
                totals[total] = totals.get(total, 0.0) + chance
        return totals

    def chances(self) -> Chances:
        totals = self.totals()
        return np.array([totals.get(total, 0.0) for total in range(self.highest + 1)])

    def roll(self, random: Random) -> tuple[int, list[int]]:
        """The total, and every face."""
        total, faces = self.plus, []
        for number, sides, times in self.handfuls:
            thrown = [random.randint(1, sides) for _ in range(number)]
            total += sum(thrown) * times
            faces += thrown
        return max(total, self.least), faces

    def __str__(self) -> str:
        if not self.handfuls:
            return str(self.highest)
        text = "+".join(
            f"{number if number > 1 else ''}D{sides}{f'×{times}' if times > 1 else ''}"
            for number, sides, times in self.handfuls
        )
        return text + signed_number(self.plus) if self.plus else text


def signed_number(number: int) -> str:
    return f"{number:+}".replace("-", "−")


ONE = Dice(1)
D6 = Dice.parse("D6")
TWO_D6 = Dice.parse("2D6")
