"""Answering any decision that is made by picking hexes, one after another.

`picked` is the hexes picked so far, each already checked.
"""

from collections.abc import Sequence

from campaign.engine.battle import lifecycle, outcomes
from campaign.engine.commands import Command
from campaign.engine.decisions import Decision, Owed
from campaign.engine.ground.territory import check_unoccupied
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game, Player

from . import counters, deployment, failstates, moves, takeovers, turns, wipeouts

ONE_HEX = (Owed.ATTACK, Owed.FAILSTATE, Owed.RECONSOLIDATE)
DECLINABLE = (Owed.ATTACK, Owed.CLAIM, Owed.FORTIFY, Owed.STORM, Owed.TAKEOVER, Owed.MOVE)


def _player(game: Game, decision: Decision) -> Player:
    return game.player(decision.player or 0)


def legal_hexes(game: Game, decision: Decision, picked: Sequence[Hex] = ()) -> list[Hex]:
    """The hexes that may be picked next."""
    match decision.kind:
        case kind if kind in ONE_HEX and picked:
            return []
        case Owed.DEPLOY:
            return deployment.legal(game, _player(game, decision), picked)
        case Owed.ATTACK:
            return list(turns.targets(game, _player(game, decision)))
        case Owed.CLAIM:
            return outcomes.legal_claims(game, game.attacks[decision.attack or 0], picked)
        case Owed.FORTIFY:
            return counters.legal_fortifications(game, _player(game, decision), picked)
        case Owed.STORM:
            return counters.legal_storms(game, _player(game, decision), picked)
        case Owed.TAKEOVER:
            return takeovers.legal(game, _player(game, decision), picked)
        case Owed.MOVE:
            return moves.legal(game, _player(game, decision), picked)
        case Owed.FAILSTATE:
            return failstates.at_stake(game, _player(game, decision))[1]
        case Owed.RECONSOLIDATE:
            return wipeouts.legal(game)
    return []


def check_hex(game: Game, decision: Decision, picked: Sequence[Hex], hex: Hex) -> None:
    """Raise Refused, with the reason and the rule, unless the hex may be picked next."""
    if hex in picked:
        raise Refused("", f"{hex.id} is picked twice.")
    match decision.kind:
        case kind if kind in ONE_HEX and picked:
            raise Refused(kind.rule, "Pick only one hex.")
        case Owed.DEPLOY:
            deployment.check(game, _player(game, decision), picked, hex)
        case Owed.ATTACK:
            turns.check(game, _player(game, decision), hex)
        case Owed.CLAIM:
            outcomes.check_battle_claim(game, game.attacks[decision.attack or 0], picked, hex)
        case Owed.FORTIFY:
            counters.check_fortification(game, _player(game, decision), picked, hex)
        case Owed.STORM:
            counters.check_storm(game, _player(game, decision), picked, hex)
        case Owed.TAKEOVER:
            takeovers.check(game, _player(game, decision), picked, hex)
        case Owed.MOVE:
            moves.check(game, _player(game, decision), picked, hex)
        case Owed.FAILSTATE:
            failstates.check(game, _player(game, decision), hex)
        case Owed.RECONSOLIDATE:
            check_unoccupied(game, hex, "9.1")
        case kind:
            raise Refused(kind.rule, "That decision is not made by picking hexes.")


def preview(game: Game, decision: Decision, picked: Sequence[Hex]) -> Attack | None:
    """The attack that these picks would declare, if they would."""
    player = decision.player or 0
    match decision.kind, picked:
        case Owed.ATTACK, [hex]:
            return lifecycle.draft(game, player, hex)
        case Owed.MOVE, [origin, target] if target.owner is not None:
            return lifecycle.draft(game, player, target, origin)
        case Owed.FAILSTATE, [hex]:
            aim, _ = failstates.at_stake(game, game.players[player])
            return lifecycle.draft(game, player, hex, aim=aim)
    return None


def answer(decision: Decision, ids: Sequence[str]) -> Command:
    """The command for these picks. No picks declines a decision that is DECLINABLE."""
    player = decision.player or 0
    match decision.kind, ids:
        case Owed.DEPLOY, _:
            return deployment.Deploy(player, ids)
        case Owed.ATTACK, []:
            return turns.Pass(player)
        case Owed.ATTACK, [hex]:
            return turns.DeclareAttack(player, hex)
        case Owed.CLAIM, _:
            return outcomes.Claim(player, decision.attack or 0, ids)
        case Owed.FORTIFY, _:
            return counters.Fortify(player, ids)
        case Owed.STORM, _:
            return counters.PlaceStorms(player, ids)
        case Owed.TAKEOVER, _:
            return takeovers.TakeOver(player, ids)
        case Owed.MOVE, []:
            return moves.DeclineMoves(player)
        case Owed.MOVE, [origin, target]:
            return moves.Move(player, origin, target)
        case Owed.MOVE, _:
            raise Refused("7.4", "A move names one origin and one target.")
        case Owed.FAILSTATE, [hex]:
            return failstates.DeclareFailstate(player, hex)
        case Owed.RECONSOLIDATE, [hex]:
            return wipeouts.Reconsolidate(player, hex)
    raise Refused(decision.kind.rule, f"Pick exactly one hex to {decision.kind.label}.")
