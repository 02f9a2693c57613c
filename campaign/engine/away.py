"""Being away (3.7). It holds for whole turns, so nobody can attack and then hide."""

from dataclasses import dataclass

from campaign.engine.state.game import Game, Player

from .commands import PlayerCommand
from .dice import Dice
from .events import Happening
from .refused import Refused
from .words import plural


def is_away(game: Game, player: Player) -> bool:
    return game.turn in player.away_in


def _run(player: Player, turn: int) -> list[int]:
    """The turns in a row that they would have been away, counting this one."""
    return [*player.away_in, turn] if turn - 1 in player.away_in else [turn]


def begin_turn(game: Game, player: Player) -> None:
    if not player.away:
        return
    run = _run(player, game.turn)
    if len(run) <= game.settings.away_limit:
        player.away_in = run
    else:
        player.away = False
        game.emit(Happening.BACK, player=player.number)


@dataclass
class SetAway(PlayerCommand):
    away: bool

    def apply(self, game: Game, dice: Dice) -> None:
        player = game.playing(self.player)
        if player.away == self.away:
            raise Refused("3.7", f"{player.name} is {'already' if self.away else 'not'} away.")
        if self.away:
            self._leave(game, player)
        player.away = self.away
        game.emit(Happening.AWAY if self.away else Happening.BACK, player=self.player)

    def _leave(self, game: Game, player: Player) -> None:
        now = self.player in game.yet_to_declare and not is_away(game, player)
        run = _run(player, game.turn if now else game.turn + 1)
        limit = game.settings.away_limit
        if len(run) > limit:
            raise Refused(
                "3.7", f"Nobody may be away for more than {plural(limit, 'turn')} in a row."
            )
        if now:
            player.away_in = run
