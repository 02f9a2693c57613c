"""Collecting an order sheet from every army at once (13.1)."""

from dataclasses import dataclass

from campaign.engine.commands import GmCommand
from campaign.engine.decisions import Answer, Decision
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.uses import Uses
from campaign.engine.steps.step import Step

from .suggestions import outlook


class SheetDecision(Decision):
    kind = "sheet"
    label = "hand in an order sheet"
    rule = "13.1"
    at_deadline = "the sheets are carried out, and the autopilot fills in any that is missing"

    @property
    def key(self) -> str:
        """All the sheets are one wait, with one deadline."""
        return self.kind


@dataclass(frozen=True)
class SheetsStep(Step):
    phase = Phase.SHEETS
    title = "Sheets"
    decisions = (SheetDecision,)

    together: bool = True

    def is_on(self, game: Game) -> bool:
        return not game.appraisal or self.is_shown(game.uses)

    def is_shown(self, uses: Uses) -> bool:
        return uses.orders_in_appraisals

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        return game.settings.use_new_order or not outlook(game, army).is_empty

    def waits_for_battle(self, game: Game) -> bool:
        return False

    def may_end(self, game: Game) -> bool:
        return True

    def end(self, game: Game, dice: Dice) -> bool:
        # The engine is never told what the sheets hold. The journal writes them into this event.
        if self.is_on(game):
            game.emit({"kind": "sheets-opened", "appraisal": game.appraisal, "sheets": []})
        return True


def collecting(game: Game) -> bool:
    return game.phase == Phase.SHEETS


def check_collecting(game: Game) -> None:
    if not collecting(game):
        raise Refused("no-sheets-due", "No order sheets are being collected now.", "13.1")


def ask_again(game: Game) -> None:
    """Every army owes its sheet once more."""
    game.start_step(Phase.SHEETS, game.order)


@dataclass
class HandInSheet(Answer):
    """It says only that the sheet is in, so that the journal gives nothing away."""

    answers = SheetDecision

    def apply(self, game: Game, dice: Dice) -> None:
        game.emit({"kind": "sheet-handed-in", "player": self.army})
        game.leave_queue(self.army)


@dataclass
class CloseSheets(GmCommand):
    """Carry the sheets out without waiting for the rest."""

    def apply(self, game: Game, dice: Dice) -> None:
        check_collecting(game)
        game.emit({"kind": "sheets-closed", "players": list(game.queue)})
        game.queue = []
