"""Distributions of whole numbers from 0 up, as arrays: `chances[n]` is the chance of n."""

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]

# A chance below this is lost to rounding when it is added to a chance near 1.
NEGLIGIBLE = 1e-18


def repeated(chances: Chances, times: int) -> Chances:
    """The sum of `times` independent draws."""
    if times == 0:
        return np.ones(1)
    total = chances
    for bit in bin(times)[3:]:
        total = np.convolve(total, total)
        if bit == "1":
            total = np.convolve(total, chances)
    return total


def successes(tries: dict[int, float], chance: float) -> Chances:
    """The distribution of successes, when the number of tries is itself random."""
    one = np.array([max(1 - chance, 0.0), chance])
    fewest, most = min(tries), max(tries)
    certain = repeated(one, fewest)
    if fewest == most:
        return certain
    further = np.array([tries[most]])
    for count in range(most - 1, fewest - 1, -1):
        further = np.convolve(further, one)
        further[0] += tries.get(count, 0.0)
    return np.convolve(certain, further)


def mean(chances: Chances) -> float:
    return float(sum([number * chance for number, chance in enumerate(chances.tolist())]))


def at_least(chances: Chances) -> Chances:
    tails: Chances = np.minimum(chances[::-1].cumsum()[::-1], 1.0)
    tails[0] = 1.0
    return tails


def d6(needs: int) -> float:
    """The chance of `needs` or more on a D6."""
    return min(max(7 - needs, 0), 6) / 6


_TWO_D6_AT_MOST = [n / 36 for n in (0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36)]


def two_d6_at_most(most: int) -> float:
    return _TWO_D6_AT_MOST[min(max(most, 0), 12)]
