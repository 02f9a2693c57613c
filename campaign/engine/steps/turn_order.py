"""Rolling for and picking the turn order (2.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.events import OrderRoll
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.uses import Uses

from .step import Step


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
    taken = [army.position for army in game.armies.values() if army.status is Status.PLAYING]
    return [position for position in range(1, len(taken) + 1) if position not in taken]


def _place(game: Game, army: Army, position: int) -> None:
    army.position = position
    game.emit({"kind": "position-picked", "player": army.number, "position": position})


class PositionDecision(MapDecision):
    """The one map decision that is made with buttons instead of hexes."""

    kind = "position"
    label = "pick a position in the turn order"
    rule = "2.2"

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return []

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        raise self._no_hexes()

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        raise self._no_hexes()

    def _no_hexes(self) -> Refused:
        return Refused("not-a-map-decision", "That decision is not made by picking hexes.", "2.2")

    def suggest(self, game: Game, rng: Random | None = None, peaceful: bool = False) -> ArmyCommand:
        return PickPosition(self.army, free_positions(game)[0])

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        act = "choose" if game.in_appraisal else "deploy"
        until = "the next appraisal" if game.settings.use_new_order else "the campaign ends"
        hint = f"Armies in earlier places {act} first. The order lasts until {until}."
        return Prompt("Pick your place in the turn order", hint, positions=free_positions(game))


class OrderStep(Step):
    phase = Phase.ORDER
    title = "Order"
    decisions = (PositionDecision,)

    def is_on(self, game: Game) -> bool:
        return game.settings.use_new_order or not game.appraisal

    def is_shown(self, uses: Uses) -> bool:
        return uses.new_order

    def begin(self, game: Game, dice: Dice) -> None:
        armies = sorted(game.order, key=lambda army: army.number)
        for army in armies:
            army.position = None
            army.order_dice = []
        ranked = _rank(game, armies, dice)
        rolls: list[OrderRoll] = [
            {"player": p.number, "dice": list(p.order_dice), "rating": p.faction.rating}
            for p in ranked
        ]
        game.emit({"kind": "order-rolled", "rolls": rolls})
        game.start_step(Phase.ORDER, ranked)

    def skip(self, game: Game) -> None:
        game.emit({"kind": "order-kept", "players": [army.number for army in game.order]})
        super().skip(game)

    def pass_over(self, game: Game, army: Army) -> None:
        """If the step is switched off part way, the rest follow in the order of their rolls."""
        if army.position is None and not army.out:
            _place(game, army, free_positions(game)[0])
        super().pass_over(game, army)

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        free = free_positions(game)
        if len(free) == 1:
            _place(game, army, free[0])
        return len(free) > 1


@dataclass
class PickPosition(Answer):
    answers = PositionDecision

    position: int

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        if self.position not in free_positions(game):
            raise Refused(
                "position-taken", f"Place {self.position} in the turn order is not free.", "2.2"
            )
        _place(game, army, self.position)
        game.leave_queue(self.army)
