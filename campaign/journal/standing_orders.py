"""The decisions that a player has said not to wait for."""

from campaign.engine import Decision, DecisionKind, Game, autopilot
from campaign.engine.commands import Command
from campaign.engine.steps.moves import DeclineMoves
from campaign.engine.steps.turn_order import PickPosition, free_positions
from campaign.models import Army, By


def answer(game: Game, decision: Decision, army: Army) -> tuple[By, Command] | None:
    if not decision.kind.on_map:
        return None
    if decision.kind is DecisionKind.POSITION and army.wished_position:
        wish = min if army.wished_position == Army.Wish.EARLIEST else max
        return By.STANDING_ORDER, PickPosition(army.number, wish(free_positions(game)))
    if decision.kind is DecisionKind.MOVE and army.no_moves:
        return By.STANDING_ORDER, DeclineMoves(army.number)
    if army.autopilot:
        return By.AUTOPILOT, autopilot.suggest(game, decision)
    away = game.armies[army.number].away and decision.kind is not DecisionKind.ATTACK
    if away or (army.automatic_takeovers and decision.kind in _FREE):
        return By.STANDING_ORDER, autopilot.suggest(game, decision, peaceful=True)
    return None


# The rest go with takeovers: they cost nothing, and without them an appraisal would still wait.
_FREE = (
    DecisionKind.TAKEOVER,
    DecisionKind.FORTIFY,
    DecisionKind.STORM,
    DecisionKind.RECONSOLIDATE,
)
