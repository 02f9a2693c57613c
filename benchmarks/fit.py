"""The time to fit seven people and ten nights, on two cores: python -m benchmarks.fit"""

import os
import time
from argparse import ArgumentParser

from tqdm import tqdm

from campaign.data.presets import SEASON
from campaign.forecast.club import Club
from campaign.forecast.fit import ROUNDS, fit
from campaign.maps.files import default_board

TARGET = 30  # seconds


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=2)
    cores = parser.parse_args().cores
    club = Club(people=7, armies=7, nights=10)
    began = time.perf_counter()
    with tqdm(total=sum(ROUNDS), unit=" campaigns", disable=None) as bar:
        fit(club.game(SEASON, default_board()), club, lambda *_: bar.update(), cores=cores)
    seconds, cpu = time.perf_counter() - began, sum(os.times()[:4])
    print(f"A fit of {sum(ROUNDS)} campaigns took {seconds:.1f} s, and {cpu:.1f} s of CPU time.")
    return seconds >= TARGET


if __name__ == "__main__":
    raise SystemExit(main())
