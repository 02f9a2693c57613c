"""What a fit proposes, with the forecast before and after it. It is all plain JSON."""

from collections.abc import Sequence
from statistics import fmean
from typing import TypedDict

from campaign.engine import Game
from campaign.engine.state.factions import Aim, Objective
from campaign.forecast.runs import Run

from .choosing import Key

MET_IN = (0.1, 0.7)
OF_FAIR_SHARE = (0.5, 2)


class ConditionNumbers(TypedDict):
    amount: int
    appraisals: int
    tiers: list[int]


class FittedObjective(TypedDict):
    faction: str  # its slug
    name: str
    aim: str
    old_words: str
    new_words: str
    before: float
    after: float
    changed: bool
    numbers: list[ConditionNumbers]


class Champion(TypedDict):
    """The shares are for one army of the faction."""

    faction: str
    name: str
    fair: float
    before: float
    after: float


class Fit(TypedDict):
    objectives: list[FittedObjective]
    champions: list[Champion]
    misses: list[str]  # a sentence for each share that is still off its target
    runs: int  # the campaigns behind each share after the fit


def report(
    game: Game, fitted: dict[Key, Objective], before: Sequence[Run], after: Sequence[Run]
) -> Fit:
    factions = {army.faction.slug: army.faction for army in game.armies.values()}

    def share(runs: Sequence[Run], slug: str, aim: Aim | None = None) -> float:
        """Of the objective, or with none of being champion."""
        armies = [n for n, army in game.armies.items() if army.faction.slug == slug]
        endings = [run.armies[number] for run in runs for number in armies]
        return fmean(aim in each.completed if aim else each.champion for each in endings)

    objectives = [
        FittedObjective(
            faction=slug,
            name=factions[slug].name,
            aim=aim.value,
            old_words=factions[slug].objectives[aim].describe(game.board),
            new_words=objective.describe(game.board),
            before=share(before, slug, aim),
            after=share(after, slug, aim),
            changed=objective != factions[slug].objectives[aim],
            numbers=[
                ConditionNumbers(amount=c.amount, appraisals=c.appraisals, tiers=list(c.tiers))
                for c in objective.conditions
            ],
        )
        for (slug, aim), objective in fitted.items()
    ]
    champions = [
        Champion(
            faction=slug,
            name=faction.name,
            fair=1 / len(game.armies),
            before=share(before, slug),
            after=share(after, slug),
        )
        for slug, faction in factions.items()
    ]
    misses = _misses(objectives, champions)
    return Fit(objectives=objectives, champions=champions, misses=misses, runs=len(after))


def _misses(objectives: list[FittedObjective], champions: list[Champion]) -> list[str]:
    return [
        f"The {each['aim']} objective of {each['name']} is still too "
        f"{'hard' if each['after'] < MET_IN[0] else 'easy'}: "
        f"it is met in {each['after']:.0%} of campaigns."
        for each in objectives
        if not MET_IN[0] <= each["after"] <= MET_IN[1]
    ] + [
        f"An army of {each['name']} is champion in {each['after']:.0%} of campaigns, "
        f"where a fair share is {each['fair']:.0%}."
        for each in champions
        if not OF_FAIR_SHARE[0] <= each["after"] / each["fair"] <= OF_FAIR_SHARE[1]
    ]
