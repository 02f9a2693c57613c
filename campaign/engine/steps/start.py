"""Starting with the armies as they are (2.1), and leaving one (9.4)."""

from dataclasses import dataclass

from campaign.engine.battle import loans
from campaign.engine.commands import ArmyCommand, GmCommand
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import set_owner
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army, Status
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES

from . import deployment, turn_order
from .scoring import mark


@dataclass
class Start(GmCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        if game.phase is not Phase.SETUP:
            raise Refused("already-started", "The campaign has already started.", "2.1")
        armies = [army for army in game.armies.values() if not army.out]
        if not MIN_ARMIES <= len(armies) <= MAX_ARMIES:
            raise Refused(
                "wrong-army-count",
                f"A campaign needs {MIN_ARMIES} to {MAX_ARMIES} players, "
                f"and this one has {len(armies)}.",
                "2.1",
            )
        deployment.check_room(game, armies)
        for army in armies:
            army.status = Status.PLAYING
        game.turn = game.settings.first_turn - 1
        game.emit({"kind": "started", "players": [army.number for army in armies]})
        mark(game, dice)
        turn_order.begin(game, dice)


def remove(game: Game, army: Army, status: Status) -> None:
    """Put the army out. `advance` then voids their battles and passes over them."""
    army.status = status
    army.position = None
    army.away = False
    for hex in game.hexes_of(army.number):
        set_owner(hex, None)
    for loan in list(game.loans.values()):
        if army.number in (loan.lender, loan.borrower):
            loans.end(game, loan)


@dataclass
class Withdraw(ArmyCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        army = game.army(self.army)
        if game.phase is Phase.ENDED:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if army.out:
            raise Refused("army-not-in-play", f"{army.name} is already out.", "9.4")
        game.emit({"kind": "withdrew", "player": self.army})
        remove(game, army, Status.WITHDRAWN)
        game.queue[1:] = [number for number in game.queue[1:] if number != self.army]
