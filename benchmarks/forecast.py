"""Whole seven-player campaigns a second, as written, on one core: python -m benchmarks.forecast

Release 1 plays the same seeds. The two take turns, so that a change in the machine's speed falls on
both alike.
"""

import json
import subprocess
import sys

from benchmarks import release_1

RUNS = 100
ROUNDS = 5
TARGET = 2.5  # times release 1's rate

# Each release runs this in a process of its own, so it uses only names that both have.
PLAY = """
import json, pickle, sys, time
from campaign.data.presets import AS_WRITTEN
from campaign.forecast.runs import play
from campaign.maps.files import default_board

frozen = pickle.dumps(AS_WRITTEN.game(default_board()))
began = time.process_time()
battles = [play(frozen, 1, int(number)).battles for number in sys.argv[1:]]
print(json.dumps([time.process_time() - began, battles]))
"""


def today(*args):
    return subprocess.check_output([sys.executable, *map(str, args)], cwd=release_1.ROOT, text=True)


def rate_and_battles(rounds):
    battles = [count for _, counts in rounds for count in counts]
    return len(battles) / sum(seconds for seconds, _ in rounds), battles


def main() -> int:
    old, new = [], []
    for first in range(0, RUNS, RUNS // ROUNDS):
        numbers = range(first, first + RUNS // ROUNDS)
        new.append(json.loads(today("-c", PLAY, *numbers)))
        old.append(json.loads(release_1.python("-c", PLAY, *numbers)))
    old_rate, old_battles = rate_and_battles(old)
    rate, battles = rate_and_battles(new)
    print("Battles in each:", *battles)
    print(
        f"Release 1 plays {old_rate:.1f} a second, of {sum(old_battles) / RUNS:.0f} battles. "
        f"This is {rate / old_rate:.2f} times as many, and the target is {TARGET}."
    )
    print(f"{rate:.1f} campaigns a second, of {sum(battles) / RUNS:.0f} battles on average.")
    return rate < TARGET * old_rate


if __name__ == "__main__":
    raise SystemExit(main())
