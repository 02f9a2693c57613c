"""Playing a set of numbers, choosing better ones, and playing those."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from campaign.engine import Game
from campaign.engine.state.factions import Objective
from campaign.forecast.runs import Run, play_many
from campaign.forecast.seasons import Turnout

from .choosing import Key, choose


def with_objectives(game: Game, objectives: dict[Key, Objective]) -> Game:
    game = deepcopy(game)
    for army in game.armies.values():
        faction = army.faction
        own = {a: objectives.get((faction.slug, a), old) for a, old in faction.objectives.items()}
        army.faction = replace(faction, objectives=own)
    return game


@dataclass(frozen=True)
class Trials:
    game: Game
    turnout: Turnout
    seed: int
    cores: int | None
    after_each: Callable[[], object] = lambda: None

    def play(self, objectives: dict[Key, Objective], campaigns: int, name: str) -> list[Run]:
        # Its own seeds, so that a forecast with the same seed is a fair check.
        game, seed = with_objectives(self.game, objectives), f"fit {self.seed}, {name}"
        runs = []
        for run in play_many(game, campaigns, seed, self.cores, self.turnout, measure=True):
            runs.append(run)
            self.after_each()
        return runs

    def search(self, sizes: Sequence[int]) -> tuple[dict[Key, Objective], list[Run]]:
        """The best objectives found, and the campaigns that were played with the old ones."""
        objectives = {
            (army.faction.slug, aim): objective
            for army in self.game.armies.values()
            for aim, objective in army.faction.objectives.items()
            if objective.conditions
        }
        rounds: list[list[Run]] = []
        for number, campaigns in enumerate(sizes):
            rounds.append(self.play(objectives, campaigns, f"round {number}"))
            # The old numbers may be far off, and armies play differently for those.
            pool = [run for each in rounds[1:] or rounds for run in each]
            objectives = choose(self.game, pool, objectives)
        return objectives, rounds[0]
