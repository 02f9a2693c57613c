"""Sharing games out into rounds in which nobody plays twice."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

Pairs = Mapping[int, tuple[int, int]]  # the two armies of each game, by its number


def rounds(games: Pairs) -> list[list[int]]:
    """The games' numbers, round by round, the fullest round first."""
    left, found = dict(games), []
    while left:
        found.append(_busiest_first(left))
        left = {number: pair for number, pair in left.items() if number not in found[-1]}
    return sorted(found, key=len, reverse=True)


def _busiest_first(games: Pairs) -> list[int]:
    """Pick the round whose armies have the most games left. There are at most 12 to search."""
    load = Counter(army for pair in games.values() for army in pair)

    @cache
    def best(free: frozenset[int]) -> tuple[int, tuple[int, ...]]:
        if not free:
            return 0, ()
        army = min(free)
        options = []
        for number, pair in games.items():
            if army in pair and free.issuperset(pair):
                weight, others = best(free.difference(pair))
                options.append((weight + load[pair[0]] + load[pair[1]], (number, *others)))
        return max([*options, best(free - {army})], key=lambda option: option[0])

    return sorted(best(frozenset(load))[1])
