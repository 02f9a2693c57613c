"""How long a move waits while a long campaign is exported, imported, rewound or deleted.

python -m benchmarks.meanwhile [--map 1]
"""

from argparse import ArgumentParser

from benchmarks import histories
from benchmarks.histories import NOW, OLD, RELEASES

TIMES_SHORTER = 10


def main():
    parser = ArgumentParser(description=__doc__)
    histories.add_map_option(parser)
    times = parser.parse_args().map
    found = {each: histories.measure(each, "move_meanwhile.py", times) for each in RELEASES}
    print(f"{'In seconds':12}", *(f"{release:>30}" for release in RELEASES))
    print(f"{'':12}", *[f"{'It takes':>10}{'Moves':>7}{'Longest move':>13}"] * 2, " Shorter by")
    for name in found[NOW]:
        old, now = found[OLD][name], found[NOW][name]
        cells = [f"{took:10.1f}{moves:7}{longest:13.2f}" for took, moves, longest in (old, now)]
        print(f"{name:12}", *cells, f"{old[2] / now[2]:10.1f}×")
    old, now = (max(longest for *_, longest in each.values()) for each in found.values())
    print(f"The longest move of all: {old:.2f} s then, {now:.2f} s now, {old / now:.1f}× shorter")
    return old < TIMES_SHORTER * now


if __name__ == "__main__":
    raise SystemExit(main())
