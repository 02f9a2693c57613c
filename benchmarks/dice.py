"""Time three attacks in `rulesets`, icepool and dyce: `python -m benchmarks.dice`.

Every run starts from the question and keeps nothing from the run before. The three take turns,
and each figure is the median of its process CPU times.
"""

import statistics
import sys
import time
import warnings
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import dyce
import icepool

import rulesets

TURNS = 11


class Workload(NamedTuple):
    name: str
    shooters: int
    shots: int  # a D6 for each shooter, or 1
    hit: int
    reroll_ones: bool
    wound: int
    damage: int  # the sides of the damage die
    models: int
    wounds: int
    save: int
    mean: float
    target_ratio: int


WORKLOADS = [
    Workload("small", 10, 1, 3, False, 4, 1, 5, 2, 3, 0.3258088331, 15),
    Workload("medium", 10, 6, 3, True, 3, 3, 10, 3, 5, 6.5788256549, 40),
    Workload("large", 200, 1, 4, False, 4, 6, 30, 4, 4, 15.6429871158, 200),
]


def with_rulesets(load: Workload) -> float:
    weapon = {
        "models": load.shooters,
        "attacks": "D6" if load.shots > 1 else "1",
        "skill": load.hit,
        "strength": 8 - load.wound,
        "damage": f"D{load.damage}" if load.damage > 1 else "1",
        "rules": ["reroll-hit-ones"] if load.reroll_ones else [],
    }
    target = {"models": load.models, "toughness": 4, "wounds": load.wounds, "save": load.save}
    return rulesets.get("vengis-9").odds({"weapons": [weapon], "target": target}).mean


def allocator(load: Workload) -> Callable[[int, int], int]:
    def allocate(lost: int, damage: int) -> int:
        left_on_model = load.wounds - lost % load.wounds
        return min(lost + min(damage, left_on_model), load.models * load.wounds)

    return allocate


def with_icepool(load: Workload) -> float:
    # icepool's own d6 remembers its sums, so the dice are made afresh.
    def d(sides: int) -> icepool.Die:
        return icepool.Die(range(1, sides + 1))

    allocate = allocator(load)
    hit = (d(6).reroll([1], depth=1) if load.reroll_ones else d(6)) >= load.hit
    unsaved = hit & (d(6) >= load.wound) & (d(6) < load.save)
    damage = unsaved.if_else(d(load.damage), 0)
    shots = load.shooters @ d(load.shots)
    lost = [icepool.Die([0])]
    for _ in range(shots.max_outcome()):
        lost.append(lost[-1].map(allocate, damage))
    return float((shots.map(lambda count: lost[count]) // load.wounds).mean())


def with_dyce(load: Workload) -> float:
    d6, allocate = dyce.H(6), allocator(load)
    die = dyce.expand(lambda roll: d6 if roll.outcome == 1 else roll.outcome, d6)
    hit = (die if load.reroll_ones else d6).ge(load.hit)
    damage = hit * d6.ge(load.wound) * d6.lt(load.save) * dyce.H(load.damage)
    shots = load.shooters @ dyce.H(load.shots)
    lost = [dyce.H({0: 1})]
    for _ in range(max(shots)):
        lost.append(lost[-1].apply(allocate, damage))
    mixed = dyce.expand(lambda count: lost[count.outcome], shots, min_path_probability=Fraction(0))
    return float((mixed // load.wounds).mean())


def cpu_seconds(work: Callable[[Workload], float], load: Workload) -> float:
    """The mean of as many runs as fill a twentieth of a second."""
    start, runs = time.process_time(), 0
    while (spent := time.process_time() - start) < 0.05:
        mean = work(load)
        assert abs(mean - load.mean) < 1e-9, f"{work.__name__} gave {mean} for {load.name}"
        runs += 1
    return spent / runs


def main() -> int:
    warnings.filterwarnings("ignore", "`expand` is experimental")
    print("workload   rulesets    icepool       dyce   × icepool (target)   × dyce")
    met = True
    for load in WORKLOADS:
        times: dict[Callable[[Workload], float], list[float]] = {
            work: [] for work in (with_rulesets, with_icepool, with_dyce)
        }
        for _ in range(TURNS):
            for work, spent in times.items():
                spent.append(cpu_seconds(work, load))
        ours, ice, dy = (statistics.median(spent) * 1000 for spent in times.values())
        print(
            f"{load.name:8} {ours:7.3f} ms {ice:7.1f} ms {dy:7.1f} ms"
            f" {ice / ours:11.0f} {f'({load.target_ratio})':8} {dy / ours:8.1f}"
        )
        met &= ice / ours >= load.target_ratio and dy > ours
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
