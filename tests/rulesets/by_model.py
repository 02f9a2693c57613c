"""An independent melee that keeps every model's wounds, and shares no product code.

A model is a dict of `wounds`, `blows` (the chance of each damage, for each attack), and perhaps
`first` (its blows in round 1), `speed`, `mortal` and `dazes`. A side's state is each model's
wounds left, with the models that are dazed in this round and in the next.
"""

from collections import Counter
from itertools import product

NOBODY = frozenset()


def fresh(models):
    return tuple(model["wounds"] for model in models), NOBODY, NOBODY


def harmed(state, damage, mortal=False, dazes=False):
    left, now, later = list(state[0]), state[1], state[2]
    for index, wounds in enumerate(left):
        if wounds and damage:
            left[index] -= min(wounds, damage)
            damage = max(damage - wounds, 0) if mortal else 0
            later |= {index} if dazes else NOBODY
    alive = {index for index, wounds in enumerate(left) if wounds}
    return tuple(left), now & alive, later & alive


def struck(state, strikers, key="blows"):
    chances = {state: 1.0}
    for model in strikers:
        for blow in model.get(key, model["blows"]):
            after = Counter()
            for before, p in chances.items():
                after[before] += p * float(1 - sum(blow.values()))
                for damage, q in blow.items():
                    after[harmed(before, damage, model.get("mortal"), model.get("dazes"))] += p * q
            chances = after
    return chances


def one_round(sides, start, order, first):
    """`order` lists who strikes together, each as a test of (side, model, whether it is dazed)."""
    both = {start: 1.0}
    for strikes_now in order:
        after = Counter()
        for state, p in both.items():
            results = []
            for side in (1, 0):
                left, dazed, _ = state[side]
                strikers = [
                    model
                    for n, model in enumerate(sides[side])
                    if left[n] and strikes_now(side, model, n in dazed)
                ]
                results.append(struck(state[1 - side], strikers, "first" if first else "blows"))
            for (a, q), (b, r) in product(*(each.items() for each in results)):
                after[a, b] += p * q * r
        both = after
    return both


def melee(sides, order, rounds, start=None, fails=(0, 0), tie=0):
    """Each round's endings, and each side's chance of breaking. `fails` are the morale tests."""
    both = start or {(fresh(sides[0]), fresh(sides[1])): 1.0}
    endings, broken = [], [0, 0]
    for number in range(rounds):
        ending, going_on = [0, 0, 0], Counter()
        for before, p in both.items():
            for state, q in one_round(sides, before, order(number), not number).items():
                left = [sum(side[0]) for side in state]
                if not all(left):
                    ending[0 if left[0] else 1 if left[1] else 2] += p * q
                    continue
                lost = [sum(before[n][0]) - left[n] for n in (0, 1)]
                loses = [tie if lost[0] == lost[1] else lost[n] > lost[1 - n] for n in (0, 1)]
                flees = [loses[n] * fails[n] for n in (0, 1)]
                for n in (0, 1):
                    ending[1 - n] += p * q * flees[n]
                    broken[n] += p * q * flees[n]
                moved_on = tuple((wounds, later, NOBODY) for wounds, _, later in state)
                going_on[moved_on] += p * q * (1 - sum(flees))
        both = going_on
        endings.append(ending)
    return endings, broken
