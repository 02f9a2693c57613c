"""What each page costs at ten times the history, beside release 1.

python -m benchmarks.pages [--map 1]
"""

from argparse import ArgumentParser

from benchmarks import histories
from benchmarks.histories import NOW, RELEASES

MOST_TIMES, MOST_MEGABYTES = 2, 20


def cells(usual, long, megabytes=None):
    memory = "" if megabytes is None else f"{megabytes:.1f}"
    return f"{1000 * usual:9.0f}{1000 * long:7.0f}{long / usual:6.1f}×{memory:>7}"


def main():
    parser = ArgumentParser(description=__doc__)
    histories.add_map_option(parser)
    times = parser.parse_args().map
    found = {release: histories.measure(release, "read_pages.py", times) for release in RELEASES}
    print(f"{'':32}", *(f"{release:>30}" for release in RELEASES))
    print(f"{'CPU time in ms':32}", *[f"{'Usual':>9}{'Long':>7}{'Ratio':>7}{'MB':>7}"] * 2)
    missed = False
    for name, (usual, long, megabytes) in found[NOW]["pages"].items():
        over = long > MOST_TIMES * usual or megabytes > MOST_MEGABYTES
        row = [cells(*each["pages"][name]) for each in found.values()]
        print(f"{name:32}", *row, "MISSED" if over else "")
        missed |= over
    first = [cells(*each["first"]) for each in found.values()]
    print(f"{'charts, first after a rewind':32}", *first)
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
