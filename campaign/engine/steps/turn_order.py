"""Rolling for and picking the turn order (2.2)."""

from dataclasses import dataclass
from itertools import groupby

from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.refused import Refused
from campaign.engine.state.game import Game, Phase, Player


def begin(game: Game, dice: Dice) -> None:
    players = sorted(game.order, key=lambda player: player.number)
    for player in players:
        player.position = None
        player.order_dice = []
    ranked = _rank(game, players, dice)
    rolls = [
        {"player": p.number, "dice": list(p.order_dice), "rating": p.faction.rating} for p in ranked
    ]
    game.emit(Happening.ORDER_ROLLED, rolls=rolls)
    game.start_step(Phase.ORDER, ranked)


def _rank(game: Game, tied: list[Player], dice: Dice) -> list[Player]:
    if len(tied) == 1:
        return tied
    for player in tied:
        place = f"appraisal {game.appraisal}, order, player {player.number}"
        player.order_dice.append(dice.roll(f"{place}, die {len(player.order_dice) + 1}"))
    groups = groupby(sorted(tied, key=_score, reverse=True), _score)
    return [p for group in [list(g) for _, g in groups] for p in _rank(game, group, dice)]


def _score(player: Player) -> int:
    first_roll = len(player.order_dice) == 1
    return player.order_dice[-1] + (player.faction.rating if first_roll else 0)


def free_positions(game: Game) -> list[int]:
    taken = [player.position for player in game.order]
    return [position for position in range(1, len(taken) + 1) if position not in taken]


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    free = free_positions(game)
    if len(free) == 1:
        _place(game, player, free[0])
    return len(free) > 1


def _place(game: Game, player: Player, position: int) -> None:
    player.position = position
    game.emit(Happening.POSITION_PICKED, player=player.number, position=position)


@dataclass
class PickPosition(PlayerCommand):
    position: int

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.POSITION)
        if self.position not in free_positions(game):
            raise Refused("2.2", f"Position {self.position} is not free.")
        _place(game, player, self.position)
        game.next_player()
