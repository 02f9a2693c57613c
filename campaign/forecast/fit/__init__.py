"""Fitting the numbers in the objectives to one club, its factions and its map."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from itertools import count

from campaign.engine import Game
from campaign.engine.state.factions import Aim
from campaign.forecast.club import Club
from campaign.forecast.seasons import Turnout

from .report import Fit, report
from .trials import Trials, with_objectives

# The campaigns in each round. The first round plays the old numbers, and the last only checks.
ROUNDS = (80, 100, 160, 160)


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
    game, played = _for_club(game, club), count(1)
    trials = Trials(
        game,
        Turnout(club.attendance),
        seed,
        cores,
        lambda: progress and progress(next(played), sum(ROUNDS)),
    )
    objectives, before = trials.search(ROUNDS[:-1])
    return report(game, objectives, before, trials.play(objectives, ROUNDS[-1], "check"))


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
    return with_objectives(game, objectives)


def _for_club(game: Game, club: Club) -> Game:
    game = deepcopy(game)
    game.people = club.people_in(list(game.armies), list(game.people.values()))
    if game.settings.by_nights:
        game.settings = replace(game.settings, last_turn=game.settings.first_turn + club.nights - 1)
    return game
