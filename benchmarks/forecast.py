"""Whole seven-player campaigns a second, as written, on one core: python -m benchmarks.forecast"""

import pickle
import time

from campaign.data.presets import AS_WRITTEN
from campaign.forecast.runs import play
from campaign.maps.files import default_board

RUNS = 100
TARGET = 10


def main() -> int:
    frozen = pickle.dumps(AS_WRITTEN.game(default_board()))
    began = time.process_time()
    battles = [play(frozen, 1, number).battles for number in range(RUNS)]
    rate = RUNS / (time.process_time() - began)
    print("Battles in each:", *battles)
    print(f"{rate:.1f} campaigns a second, of {sum(battles) / RUNS:.0f} battles on average.")
    return rate < TARGET


if __name__ == "__main__":
    raise SystemExit(main())
