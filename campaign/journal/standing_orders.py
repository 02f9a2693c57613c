"""Standing orders: the decisions that are made for a player without waiting for them."""

from campaign.engine import Decision, Game, MapDecision
from campaign.engine.commands import ArmyCommand
from campaign.engine.sheets.step import HandInSheet, SheetDecision
from campaign.engine.steps.moves import DeclineMoves, MoveDecision
from campaign.engine.steps.turn_order import PickPosition, PositionDecision, free_positions
from campaign.engine.steps.turns import AttackDecision
from campaign.models import Army, By


def answer(game: Game, decision: Decision, army: Army) -> tuple[By, ArmyCommand] | None:
    if isinstance(decision, SheetDecision):
        return _hand_in(game, army)
    if not isinstance(decision, MapDecision):
        return None
    if isinstance(decision, PositionDecision) and army.wished_position:
        wish = min if army.wished_position == Army.Wish.EARLIEST else max
        return By.STANDING_ORDER, PickPosition(army.number, wish(free_positions(game)))
    if isinstance(decision, MoveDecision) and army.no_moves:
        return By.STANDING_ORDER, DeclineMoves(army.number)
    if army.autopilot:
        return By.AUTOPILOT, decision.suggest(game)
    away = game.armies[army.number].away and not isinstance(decision, AttackDecision)
    if away or (army.automatic_takeovers and decision.free):
        return By.STANDING_ORDER, decision.suggest(game, peaceful=True)
    return None


def _hand_in(game: Game, army: Army) -> tuple[By, ArmyCommand] | None:
    """Nobody waits for the sheet of an army whose standing orders answer all that it would."""
    if army.autopilot:
        return By.AUTOPILOT, HandInSheet(army.number)
    if game.armies[army.number].away or (game.in_appraisal and _covers_a_sheet(game, army)):
        return By.STANDING_ORDER, HandInSheet(army.number)
    return None


def _covers_a_sheet(game: Game, army: Army) -> bool:
    """A step that the campaign does not use needs no order."""
    uses = game.uses
    return bool(
        (army.wished_position or not uses.new_order)
        and (army.automatic_takeovers or not (uses.takeovers or uses.counters))
        and (army.no_moves or not uses.moves)
    )
