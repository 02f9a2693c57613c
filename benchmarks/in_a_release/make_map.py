"""Play a campaign up to an attack that is to be declared. It runs on release 1's code.

Its arguments are the data folder, and "usual" or "large" for the map.
"""

import sys
from pathlib import Path

from django.db import connection, transaction

from benchmarks.sites import first_site

MOST_HEXES = 5000


def largest_board(wars):
    board = wars.larger_board(29)
    del board.worlds["I"].hexes[MOST_HEXES - len(board.hexes) :]
    return type(board)(board.worlds.values())


def main():
    first_site(Path(sys.argv[1]))
    from benchmarks import wars

    options = {}
    if sys.argv[2] == "large":
        wars.MIDDLE_TURN = 1
        options = {"board": largest_board(wars), "starting_hexes": 100, "starting_artifacts": 80}
    with transaction.atomic():
        wars.play_to_the_middle(**options)
    connection.close()


if __name__ == "__main__":
    main()
