"""What every step of play has. A pace lists the steps in their order."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from campaign.engine.decisions import Decision
from campaign.engine.dice import Dice
from campaign.engine.state.army import Army
from campaign.engine.state.game import Game
from campaign.engine.state.uses import Uses


@dataclass(frozen=True)
class Step(ABC):
    """A stretch of play in which each army in `game.queue` acts."""

    phase: ClassVar[str]  # stored as the campaign's phase, so it never changes
    title: ClassVar[str] = ""  # among the steps of an appraisal
    decisions: ClassVar[tuple[type[Decision], ...]]  # all that the step may ask for

    together: bool = False  # whether the armies act all at once, or one after another

    def is_on(self, game: Game) -> bool:
        """False if the GM has switched the step off. Every army is then passed over."""
        return True

    def is_shown(self, uses: Uses) -> bool:
        """Whether pages list it among the steps of an appraisal."""
        return bool(self.title)

    def reach(self, game: Game, dice: Dice) -> None:
        """A step that is off still takes its phase, by which the next step is found."""
        if self.is_on(game):
            self.begin(game, dice)
        else:
            self.skip(game)

    def skip(self, game: Game) -> None:
        game.start_step(self.phase, [])

    def begin(self, game: Game, dice: Dice) -> None:
        game.start_step(self.phase, game.order)

    def acting(self, game: Game) -> list[Army]:
        """The armies whose place in the queue has come."""
        if self.together or not game.queue:
            return [game.armies[number] for number in game.queue]
        return [game.armies[game.queue[0]]]

    @abstractmethod
    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        """Make the rolls that come with the army's place, and say whether it has a choice to make.

        This is asked again after every command, for as long as the army is acting.
        """

    def owed(self, game: Game, army: Army) -> type[Decision]:
        """What an acting army must decide now."""
        return self.decisions[0]

    def may_act(self, game: Game, army: Army) -> bool:
        """False for an army in the queue that, as things stand, will be passed over."""
        return True

    def pass_over(self, game: Game, army: Army) -> None:
        """The army has no choice left, or is out."""
        game.leave_queue(army.number)

    def waits_for_battle(self, game: Game) -> bool:
        """Whether nobody may act until a battle is resolved (rule 3.1)."""
        return game.settings.one_battle_at_a_time and battles_due(game)

    def may_end(self, game: Game) -> bool:
        """Asked once the queue is empty."""
        return not battles_due(game)

    def end(self, game: Game, dice: Dice) -> bool:
        """Do what closes the step. False if the step has begun again instead."""
        return True


def battles_due(game: Game) -> bool:
    """Whether a battle holds up this step. A postponed one does not, until an appraisal (5.5)."""
    if game.by_nights_now:
        return False  # nothing waits for a battle (12.7, 13.4)
    for attack in game.attacks.values():
        if attack.due_turn <= game.turn:
            return True
    return bool(game.attacks) and not game.queue and game.appraisal_follows
