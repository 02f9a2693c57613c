"""Armies with no hexes left (9.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.autopilot.hex_values import Prospects, Worths
from campaign.engine.battle import loans
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_unoccupied, set_owner, take, unoccupied
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game

from .step import Step


def _roll(game: Game, army: Army, dice: Dice) -> bool:
    needed = 2 + army.reconsolidations
    if not game.settings.elimination:
        needed = min(needed, 6)
    die = dice.roll(f"turn {game.turn}, {game.phase}, wiped out, player {army.number}")
    game.emit(
        {
            "kind": "wipeout-rolled",
            "player": army.number,
            "die": die,
            "needed": needed,
            "room": bool(unoccupied(game)),
        }
    )
    return die >= needed


def remove(game: Game, army: Army, status: Status) -> None:
    """Put the army out. `advance` then voids their battles and passes over them."""
    army.status = status
    army.position = None
    army.away = False
    for hex in game.hexes_of(army.number):
        set_owner(hex, None)
    game.challenges = [
        each
        for each in game.challenges
        if army.number not in (each.attacker, each.defender, each.asked)
    ]
    for loan in list(game.loans.values()):
        if army.number in (loan.lender, loan.borrower):
            loans.end(game, loan)


class ReconsolidateDecision(MapDecision):
    kind = "reconsolidate"
    label = "pick a hex to start again from"
    rule = "9.1"
    free = True

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return [] if picked else unoccupied(game)

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        self._check_first(picked)
        check_unoccupied(game, hex, "9.1")

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return Reconsolidate(self.army, self._only(ids))

    def worths(self, game: Game) -> Worths:
        return Prospects(super().worths(game))

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        hint = "You lost your last hex, but passed the roll. Any unoccupied hex will do."
        if not picked:
            return Prompt("Pick a hex to start again from", hint, "Start again")
        return Prompt(f"Start again from {picked[0].described}?", hint, "Start again", True)


class WipeoutsStep(Step):
    """It keeps the phase of the step before it, and `game.reconsolidating` tells them apart."""

    phase = ""
    decisions = (ReconsolidateDecision,)

    def begin(self, game: Game, dice: Dice) -> None:
        owners = {hex.owner for hex in game.board.hexes.values()}
        game.start_step(game.phase, [army for army in game.order if army.number not in owners])
        game.reconsolidating = True

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        if game.hexes_of(army.number):
            return False
        rolled = game.has_rolled(army.number)
        if (rolled or _roll(game, army, dice)) and unoccupied(game):
            game.rolled += not rolled
            return True
        if game.settings.elimination:
            game.emit({"kind": "eliminated", "player": army.number})
            remove(game, army, Status.ELIMINATED)
        return False


@dataclass
class Reconsolidate(Answer):
    answers = ReconsolidateDecision

    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        [hex] = ReconsolidateDecision(self.army).checked(game, [self.hex])
        army.reconsolidations += 1
        game.emit({"kind": "reconsolidated", "player": self.army, "hex": hex.id})
        take(game, self.army, [hex], dice)
