"""The tables of clubs in docs/fit.md: python -m benchmarks.clubs [--absence] [CLUB ...]

A club is people, armies and nights, such as 8,4,10. Each is fitted, and then played on other seeds.
"""

from argparse import ArgumentParser
from statistics import fmean

from campaign.data.presets import SEASON
from campaign.engine import Game
from campaign.engine.state.factions import Aim
from campaign.forecast.club import Club
from campaign.forecast.fit import ROUNDS
from campaign.forecast.fit.report import MET_IN, OF_FAIR_SHARE
from campaign.forecast.fit.trials import Trials, with_objectives
from campaign.forecast.runs import Run, play_many
from campaign.forecast.seasons import Turnout
from campaign.maps.files import default_board

CLUBS = ["4,4,6", "4,4,16", "7,7,6", "7,7,10", "8,4,10", "12,12,6", "40,7,6"]
FAIRNESS = (
    "| People | Armies | Nights | Games each | Ended in time | Objectives met in "
    "| Champion, times a fair share | Off target |"
)
ABSENCE = "| People | Armies | Nights | Games | Their army's hexes | Their army is champion |"


def fairness(game: Game, club: Club, runs: list[Run]) -> tuple[list[str], list[str]]:
    """The cells, and the shares that miss their targets."""
    met, champion = {}, {}
    for number, army in game.armies.items():
        name = army.name if club.armies <= len(SEASON.factions) else f"{army.name} (army {number})"
        endings = [run.armies[number] for run in runs]
        met |= {f"{name} {aim}": fmean(aim in e.completed for e in endings) for aim in Aim}
        champion[name] = fmean(e.champion for e in endings) * club.armies
    misses = [f"{name} {n:.0%}" for name, n in met.items() if not MET_IN[0] <= n <= MET_IN[1]]
    low, high = OF_FAIR_SHARE
    misses += [f"{name} champion {n:.2f}" for name, n in champion.items() if not low <= n <= high]
    in_time = sum(run.finished and run.turns <= club.nights for run in runs)
    if in_time < len(runs):
        misses.append("some ended late")
    return [
        f"{fmean(run.games.total() for run in runs) / club.people:.1f}",
        f"{in_time} of {len(runs)}",
        f"{min(met.values()) * 100:.0f}–{max(met.values()):.0%}",
        f"{min(champion.values()):.2f}–{max(champion.values()):.2f}",
        "; ".join(misses) or "None",
    ], misses


def absence(game: Game, club: Club, usual: list[Run], cores: int | None) -> list[str]:
    """One player of each army in turn comes half as often."""
    firsts = {army: game.team(army)[0] for army in game.armies}
    rarely = [
        (army, run)
        for army, person in firsts.items()
        for turnout in [Turnout(club.attendance, {person: club.attendance / 2})]
        for run in play_many(game, -(-len(usual) // club.armies), f"away {army}", cores, turnout)
    ]
    both = [(army, run) for army in firsts for run in usual], rarely
    games = [fmean(run.games[firsts[army]] for army, run in each) for each in both]
    hexes = [fmean(run.armies[army].territory[-1] for army, run in each) for each in both]
    wins = [fmean(run.armies[army].champion for army, run in each) for each in both]
    return [
        "{:.1f} → {:.1f}".format(*games),
        "{:.1f} → {:.1f}".format(*hexes),
        "{:.0%} → {:.0%}".format(*wins),
    ]


def _row(club: Club, cells: list[str]) -> str:
    return f"| {club.people} | {club.armies} | {club.nights} | {' | '.join(cells)} |"


def _head(titles: str) -> str:
    return f"{titles}\n|{'---|' * (titles.count('|') - 1)}"


def _club(text: str) -> Club:
    people, armies, nights = map(int, text.split(","))
    return Club(people, armies, nights)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("clubs", nargs="*", type=_club, default=list(map(_club, CLUBS)))
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--cores", type=int)
    parser.add_argument("--absence", action="store_true", help="also what staying at home costs")
    options = parser.parse_args()
    print(_head(FAIRNESS))
    absences, missed = [], False
    for club in options.clubs:
        game, turnout = club.game(SEASON, default_board()), Turnout(club.attendance)
        objectives, _ = Trials(game, turnout, seed=1, cores=options.cores).search(ROUNDS[:-1])
        game = with_objectives(game, objectives)
        runs = list(play_many(game, options.runs, 1, options.cores, turnout))
        cells, misses = fairness(game, club, runs)
        missed |= bool(misses)
        print(_row(club, cells), flush=True)
        if options.absence:
            absences.append(_row(club, absence(game, club, runs, options.cores)))
    if absences:
        print("", _head(ABSENCE), *absences, sep="\n")
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
