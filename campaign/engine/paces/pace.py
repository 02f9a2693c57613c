"""Finding the step that a game is in, and the step that comes next."""

from dataclasses import dataclass
from functools import cached_property

from campaign.engine import paces
from campaign.engine.battle import loans
from campaign.engine.dice import Dice
from campaign.engine.state.game import Game, Phase
from campaign.engine.steps import appraisal
from campaign.engine.steps.step import Step


@dataclass(frozen=True)
class Pace:
    """Three lists of steps. The stored phase finds a step, so no list may have a phase twice."""

    opening: list[Step]  # played once
    turn: list[Step]  # played again and again
    appraisal: list[Step]  # played after a turn, when an appraisal is due

    def begin(self, game: Game, dice: Dice) -> None:
        self.opening[0].begin(game, dice)

    def step(self, game: Game) -> Step:
        """The step that a game under way is in."""
        steps, index = self._place(game)
        return steps[index]

    def next_step(self, game: Game, dice: Dice) -> None:
        steps, index = self._place(game)
        if index + 1 < len(steps):
            return steps[index + 1].reach(game, dice)
        if steps is self.turn:
            loans.end_all(game)
            if game.appraisal_follows:
                pace = _follow_settings(game)
                appraisal.begin(game)
                return pace.appraisal[0].reach(game, dice)
        elif steps is self.appraisal:
            appraisal.end(game, dice)
        if game.phase != Phase.ENDED:
            _follow_settings(game).turn[0].begin(game, dice)

    def _place(self, game: Game) -> tuple[list[Step], int]:
        place = self._places.get((game.in_appraisal, game.phase))
        if place is None:
            raise LookupError(f"This pace has no step for the phase {game.phase}.")
        steps, index = place
        return steps, index + game.reconsolidating

    @cached_property
    def _places(self) -> dict[tuple[bool, str], tuple[list[Step], int]]:
        """Each step's list and index, by whether it is in an appraisal and by its phase."""
        return {
            (steps is self.appraisal, step.phase): (steps, index)
            for steps in (self.opening, self.turn, self.appraisal)
            for index, step in enumerate(steps)
        }


def _follow_settings(game: Game) -> Pace:
    """Between turns, take up the pace that the GM has set."""
    if game.pace != game.wanted_pace:
        game.pace, game.challenges = game.wanted_pace, []
        game.emit({"kind": "pace-changed", "pace": game.pace})
    return paces.of(game)
