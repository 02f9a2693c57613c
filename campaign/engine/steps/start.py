"""Starting with the seats as they are (2.1), and leaving one (9.4)."""

from dataclasses import dataclass

from campaign.engine.battle import loans
from campaign.engine.commands import GmCommand, PlayerCommand
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.territory import set_owner
from campaign.engine.refused import Refused
from campaign.engine.state.game import Game, Phase, Player, Status
from campaign.engine.state.settings import MAX_PLAYERS, MIN_PLAYERS

from . import deployment, turn_order
from .scoring import mark


@dataclass
class Start(GmCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        if game.phase is not Phase.SETUP:
            raise Refused("2.1", "The campaign has already started.")
        players = [player for player in game.players.values() if not player.out]
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise Refused(
                "2.1",
                f"A campaign needs {MIN_PLAYERS} to {MAX_PLAYERS} players, "
                f"and this one has {len(players)}.",
            )
        deployment.check_room(game, players)
        for player in players:
            player.status = Status.PLAYING
        game.turn = game.settings.first_turn - 1
        game.emit(Happening.STARTED, players=[player.number for player in players])
        mark(game, dice)
        turn_order.begin(game, dice)


def remove(game: Game, player: Player, status: Status) -> None:
    """Put the player out. `advance` then voids their battles and passes over them."""
    player.status = status
    player.position = None
    player.away = False
    for hex in game.hexes_of(player.number):
        set_owner(hex, None)
    for loan in list(game.loans.values()):
        if player.number in (loan.lender, loan.borrower):
            loans.end(game, loan)


@dataclass
class Withdraw(PlayerCommand):
    def apply(self, game: Game, dice: Dice) -> None:
        player = game.player(self.player)
        if game.phase is Phase.ENDED:
            raise Refused("9.2", "The campaign has ended.")
        if player.out:
            raise Refused("9.4", f"{player.name} is already out.")
        game.emit(Happening.WITHDREW, player=self.player)
        remove(game, player, Status.WITHDRAWN)
        game.queue[1:] = [number for number in game.queue[1:] if number != self.player]
