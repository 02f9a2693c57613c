"""What the runs add up to. The JSON is offered: keys may be added, and none changes meaning."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import Any

from campaign.engine import Game, Phase
from campaign.engine.state.factions import Aim
from campaign.engine.steps.ending import Rank

from .runs import Ending, Run

VERSION = 1
Z = 1.96
RANKS = {rank.name.lower(): rank.label for rank in reversed(Rank)}
SHARES = {"primary": "Primary", "secondary": "Secondary", **RANKS, "champion": "Champion"}


def margin(share: float, runs: int) -> float:
    """How far the true chance may lie from the share: the longer arm of Wilson's 95% interval."""
    pull = Z * Z / runs
    centre = (share + pull / 2) / (1 + pull)
    return abs(centre - share) + Z * sqrt((share * (1 - share) + pull / 4) / runs) / (1 + pull)


def summarise(game: Game, runs: Sequence[Run], seed: int) -> dict[str, Any]:
    """Armies of one faction are pooled, and the faction is champion when any of them is."""
    endings = defaultdict(list)
    for run in runs:
        for number, ending in sorted(run.armies.items()):
            endings[game.armies[number].faction.slug].append(ending)
    names = {army.faction.slug: army.faction.name for army in game.armies.values()}
    factions = {slug: _faction(names[slug], each, len(runs)) for slug, each in endings.items()}
    aims = {army.faction.slug: army.faction.objectives for army in game.armies.values()}
    objectives = [(slug, aim.value) for slug in factions for aim in Aim if aim in aims[slug]]
    for slug, row in factions.items():
        if lacking := [aim.value for aim in Aim if aim not in aims[slug]]:
            row["lacks"] = lacking
    return {
        "version": VERSION,
        "runs": len(runs),
        "seed": seed,
        "finished": sum(run.finished for run in runs),
        "first_turn": game.settings.first_turn if game.phase == Phase.SETUP else max(game.turn, 1),
        "turns": _spread([run.turns for run in runs]),
        "battles": _spread([run.battles for run in runs]),
        "factions": factions,
        "never": [[slug, aim] for slug, aim in objectives if factions[slug][aim] == 0],
        "always": [[slug, aim] for slug, aim in objectives if factions[slug][aim] == 1],
    }


def _faction(name: str, endings: list[Ending], runs: int) -> dict[str, Any]:
    shares = {aim.value: fmean(aim in ending.completed for ending in endings) for aim in Aim}
    for rank in reversed(Rank):
        shares[rank.name.lower()] = fmean(ending.rank is rank for ending in endings)
    shares["champion"] = sum(ending.champion for ending in endings) / runs
    moments = range(max(len(ending.territory) for ending in endings))
    return {
        "name": name,
        "armies": len(endings) // runs,
        **({"points": _points(endings)} if endings[0].points else {}),
        **shares,
        "margins": {key: round(margin(share, runs), 4) for key, share in shares.items()},
        # A campaign that ends early keeps its final map.
        "territory": [
            round(fmean(e.territory[min(n, len(e.territory) - 1)] for e in endings), 1)
            for n in moments
        ],
    }


def _points(endings: list[Ending]) -> dict[str, float]:
    """The mean campaign points of one army, by source and in total."""
    means = {part: fmean(ending.points[part] for ending in endings) for part in endings[0].points}
    return {name: round(mean, 1) for name, mean in (means | {"total": sum(means.values())}).items()}


def _spread(values: list[int]) -> dict[str, Any]:
    counts = {str(value): count for value, count in sorted(Counter(values).items())}
    return {
        "mean": round(fmean(values), 1),
        "min": min(values),
        "max": max(values),
        "counts": counts,
    }
