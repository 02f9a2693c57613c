"""Starting with the armies as they are (2.1), and leaving one (9.4)."""

from dataclasses import dataclass

from campaign.engine import paces
from campaign.engine.commands import ArmyCommand, GmCommand
from campaign.engine.decisions import Decision
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.army import Status
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.settings import MAX_ARMIES, MIN_ARMIES

from . import deployment
from .scoring import mark
from .wipeouts import remove


class StartDecision(Decision):
    kind = "start"
    label = "start the campaign"
    rule = "2.1"


@dataclass
class Start(GmCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        if game.phase != Phase.SETUP:
            raise Refused("already-started", "The campaign has already started.", "2.1")
        armies = [army for army in game.armies.values() if not army.out]
        if not MIN_ARMIES <= len(armies) <= MAX_ARMIES:
            raise Refused(
                "wrong-army-count",
                f"A campaign needs {MIN_ARMIES} to {MAX_ARMIES} armies, "
                f"and this one has {len(armies)}.",
                "2.1",
            )
        deployment.check_room(game, armies)
        for army in armies:
            army.status = Status.PLAYING
        game.turn = game.settings.first_turn - 1
        game.emit({"kind": "started", "players": [army.number for army in armies]})
        mark(game, dice)
        game.pace = game.wanted_pace
        paces.of(game).begin(game, dice)


@dataclass
class Withdraw(ArmyCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        army = game.army(self.army)
        if game.phase == Phase.ENDED:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if army.out:
            raise Refused("army-not-in-play", f"{army.name} is already out.", "9.4")
        game.emit({"kind": "withdrew", "player": self.army})
        remove(game, army, Status.WITHDRAWN)
        # `advance` passes over an army that is acting, and so readies the next one.
        if self.army in game.queue and army not in paces.of(game).step(game).acting(game):
            game.leave_queue(self.army)
