"""Rolling for and picking the turn order (2.2)."""

from dataclasses import dataclass
from itertools import groupby

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.events import OrderRoll
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.game import Game, Phase


def begin(game: Game, dice: Dice) -> None:
    armies = sorted(game.order, key=lambda army: army.number)
    for army in armies:
        army.position = None
        army.order_dice = []
    ranked = _rank(game, armies, dice)
    rolls: list[OrderRoll] = [
        {"player": p.number, "dice": list(p.order_dice), "rating": p.faction.rating} for p in ranked
    ]
    game.emit({"kind": "order-rolled", "rolls": rolls})
    game.start_step(Phase.ORDER, ranked)


def _rank(game: Game, tied: list[Army], dice: Dice) -> list[Army]:
    if len(tied) == 1:
        return tied
    for army in tied:
        place = f"appraisal {game.appraisal}, order, player {army.number}"
        army.order_dice.append(dice.roll(f"{place}, die {len(army.order_dice) + 1}"))
    groups = groupby(sorted(tied, key=_score, reverse=True), _score)
    return [p for group in [list(g) for _, g in groups] for p in _rank(game, group, dice)]


def _score(army: Army) -> int:
    first_roll = len(army.order_dice) == 1
    return army.order_dice[-1] + (army.faction.rating if first_roll else 0)


def free_positions(game: Game) -> list[int]:
    taken = [army.position for army in game.order]
    return [position for position in range(1, len(taken) + 1) if position not in taken]


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    free = free_positions(game)
    if len(free) == 1:
        _place(game, army, free[0])
    return len(free) > 1


def _place(game: Game, army: Army, position: int) -> None:
    army.position = position
    game.emit({"kind": "position-picked", "player": army.number, "position": position})


@dataclass
class PickPosition(ArmyCommand):
    position: int

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.POSITION)
        if self.position not in free_positions(game):
            raise Refused("position-taken", f"Position {self.position} is not free.", "2.2")
        _place(game, army, self.position)
        game.next_army()
