"""Being away (3.7). It holds for whole turns, so nobody can attack and then hide."""

from dataclasses import dataclass

from campaign.engine.state.army import Army
from campaign.engine.state.game import Game

from .commands import ArmyCommand
from .dice import Dice
from .refused import Refused
from .words import plural


def is_away(game: Game, army: Army) -> bool:
    return game.turn in army.away_in


def _run(army: Army, turn: int) -> list[int]:
    """The turns in a row that they would have been away, counting this one."""
    return [*army.away_in, turn] if turn - 1 in army.away_in else [turn]


def begin_turn(game: Game, army: Army) -> None:
    if not army.away:
        return
    run = _run(army, game.turn)
    if len(run) <= game.settings.away_limit:
        army.away_in = run
    else:
        army.away = False
        game.emit({"kind": "back", "player": army.number})


@dataclass
class SetAway(ArmyCommand):
    away: bool

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.playing(self.army)
        if self.away and game.by_nights_now:
            raise Refused(
                "away-by-nights",
                "With club nights, you do not need to mark your army as away. "
                "Just say that you cannot come.",
                "12.8",
            )
        if army.away == self.away:
            raise Refused(
                "no-change", f"{army.name} is {'already' if self.away else 'not'} away.", "3.7"
            )
        if self.away:
            self._leave(game, army)
        army.away = self.away
        game.emit({"kind": "away" if self.away else "back", "player": self.army})

    def _leave(self, game: Game, army: Army) -> None:
        now = self.army in game.yet_to_declare and not is_away(game, army)
        run = _run(army, game.turn if now else game.turn + 1)
        limit = game.settings.away_limit
        if len(run) > limit:
            raise Refused(
                "away-too-long",
                f"Nobody may be away for more than {plural(limit, 'turn')} in a row.",
                "3.7",
            )
        if now:
            army.away_in = run
