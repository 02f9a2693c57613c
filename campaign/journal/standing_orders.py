"""The decisions that a player has said not to wait for."""

from campaign.engine import Decision, Game, Owed, autopilot
from campaign.engine.commands import Command
from campaign.engine.steps.moves import DeclineMoves
from campaign.engine.steps.turn_order import PickPosition, free_positions
from campaign.models import By, Player


def answer(game: Game, decision: Decision, seat: Player) -> tuple[By, Command] | None:
    if not decision.kind.on_map:
        return None
    if decision.kind is Owed.POSITION and seat.wished_position:
        wish = min if seat.wished_position == Player.Wish.EARLIEST else max
        return By.STANDING_ORDER, PickPosition(seat.number, wish(free_positions(game)))
    if decision.kind is Owed.MOVE and seat.no_moves:
        return By.STANDING_ORDER, DeclineMoves(seat.number)
    if seat.autopilot:
        return By.AUTOPILOT, autopilot.suggest(game, decision)
    away = game.players[seat.number].away and decision.kind is not Owed.ATTACK
    if away or (seat.automatic_takeovers and decision.kind in _FREE):
        return By.STANDING_ORDER, autopilot.suggest(game, decision, peaceful=True)
    return None


# The rest go with takeovers: they cost nothing, and without them an appraisal would still wait.
_FREE = (Owed.TAKEOVER, Owed.FORTIFY, Owed.STORM, Owed.RECONSOLIDATE)
