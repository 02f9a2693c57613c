"""The independent calculation: every face of every die, in fractions, sharing no product code."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

D6 = range(1, 7)


def chance(test, dice=1):
    return Fraction(sum(bool(test(*faces)) for faces in product(D6, repeat=dice)), 6**dice)


def plus(needs):
    """A roll on which a natural 1 fails."""
    return chance(lambda face: face > 1 and face >= needs)


def fails_on_2d6(most):
    return chance(lambda a, b: a + b > most, 2)


def uniform(values, times=1):
    return {value: times * Fraction(count, len(values)) for value, count in Counter(values).items()}


def land(lost, attack, wounds, mortal=False):
    """`attack` is the chance of each damage, and `wounds` lists each model's."""
    after = Counter()
    for before, p in lost.items():
        after[before] += p * (1 - sum(attack.values()))
        ends = [sum(wounds[: n + 1]) for n in range(len(wounds))]
        most = ends[-1] if mortal else next((end for end in ends if end > before), ends[-1])
        for damage, q in attack.items():
            after[min(before + damage, most)] += p * q
    return after


def dead(lost, wounds):
    return sum(sum(wounds[: n + 1]) <= lost for n in range(len(wounds)))


def slain(attacks, wounds, mortal=False):
    lost = {0: Fraction(1)}
    for attack in attacks:
        lost = land(lost, attack, wounds, mortal)
    return [sum(p for n, p in lost.items() if dead(n, wounds) == k) for k in range(len(wounds) + 1)]


def close(expected):
    if isinstance(expected, dict):
        return {key: close(value) for key, value in expected.items()}
    if isinstance(expected, list | tuple):
        return [close(value) for value in expected]
    return pytest.approx(float(expected), abs=1e-12)


def fight(wounds, order, rounds):
    """Each round's chance that the first side wins, the second wins, and both die.

    `order(round)` lists the groups that strike together. A group maps a side to a function from
    its models alive to its attacks.
    """
    both, endings = {(0, 0): Fraction(1)}, []
    for number in range(rounds):
        for group in order(number):
            after = Counter()
            for state, p in both.items():
                results = []
                for struck in (0, 1):
                    side, lost = 1 - struck, {state[struck]: 1}
                    alive = len(wounds[side]) - dead(state[side], wounds[side])
                    for attack in group[side](alive) if side in group else []:
                        lost = land(lost, attack, wounds[struck])
                    results.append(lost.items())
                for (a, q), (b, r) in product(*results):
                    after[a, b] += p * q * r
            both = after
        ending = Counter()
        for (a, b), p in list(both.items()):
            if any(out := (a == sum(wounds[0]), b == sum(wounds[1]))):
                ending[out] += p
                del both[a, b]
        endings.append([ending[False, True], ending[True, False], ending[True, True]])
    return endings
