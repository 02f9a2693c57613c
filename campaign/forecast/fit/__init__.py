"""Fitting the numbers in the objectives to one club, its factions and its map."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from campaign.engine import Game
from campaign.engine.state.factions import Aim, Objective
from campaign.forecast.club import Club
from campaign.forecast.runs import Run, play_many
from campaign.forecast.seasons import Turnout

from .choosing import Key, choose
from .report import Fit, report

# The campaigns in each round. The first round plays the old numbers, and the last only checks.
ROUNDS = (120, 100, 140, 200, 200)
POOLED = 2  # how many of the latest rounds a choice is made from


def fit(
    game: Game,
    club: Club,
    progress: Callable[[int, int], object] | None = None,
    seed: int = 1,
    cores: int | None = None,
) -> Fit:
    """New numbers for the factions of a game that is yet to start, which is left as it is.

    `progress` is told how many campaigns have been played, and of how many. It may raise to stop.
    """
    game = _for_club(game, club)
    objectives = {
        (army.faction.slug, aim): objective
        for army in game.armies.values()
        for aim, objective in army.faction.objectives.items()
    }
    rounds: list[list[Run]] = []
    for size in ROUNDS:
        if rounds:
            # The old numbers may be far off, and armies play differently for those.
            pool = [run for each in rounds[1:][-POOLED:] or rounds for run in each]
            objectives = choose(game, pool, objectives)
        trial, runs = _with_objectives(game, objectives), []
        # Its own seeds, so that a forecast with the same seed is a fair check.
        own_seed = f"fit {seed}, round {len(rounds)}"
        for run in play_many(trial, size, own_seed, cores, Turnout(club.attendance), measure=True):
            runs.append(run)
            if progress:
                progress(sum(map(len, rounds)) + len(runs), sum(ROUNDS))
        rounds.append(runs)
    return report(game, objectives, rounds[0], rounds[-1])


def fitted(game: Game, result: Fit) -> Game:
    """A copy of the game with the fit's numbers."""
    factions = {army.faction.slug: army.faction for army in game.armies.values()}
    objectives = {}
    for each in result["objectives"]:
        slug, aim = each["faction"], Aim(each["aim"])
        old = factions[slug].objectives[aim]
        conditions = tuple(
            replace(c, amount=n["amount"], appraisals=n["appraisals"], tiers=tuple(n["tiers"]))
            for c, n in zip(old.conditions, each["numbers"], strict=True)
        )
        objectives[slug, aim] = replace(old, conditions=conditions)
    return _with_objectives(game, objectives)


def _for_club(game: Game, club: Club) -> Game:
    game = deepcopy(game)
    game.people = club.people_in(list(game.armies), list(game.people.values()))
    if game.settings.by_nights:
        game.settings = replace(game.settings, last_turn=game.settings.first_turn + club.nights - 1)
    return game


def _with_objectives(game: Game, objectives: dict[Key, Objective]) -> Game:
    game = deepcopy(game)
    for army in game.armies.values():
        own = {aim: objectives[army.faction.slug, aim] for aim in army.faction.objectives}
        army.faction = replace(army.faction, objectives=own)
    return game
