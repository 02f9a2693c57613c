"""Answering any decision that is made by picking hexes, one after another.

`picked` is the hexes picked so far, each already checked.
"""

from collections.abc import Sequence

from campaign.engine.battle import lifecycle, outcomes
from campaign.engine.commands import Command
from campaign.engine.decisions import Decision, DecisionKind
from campaign.engine.ground.territory import check_unoccupied
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game

from . import counters, deployment, failstates, moves, takeovers, turns, wipeouts

ONE_HEX = (DecisionKind.ATTACK, DecisionKind.FAILSTATE, DecisionKind.RECONSOLIDATE)
DECLINABLE = (
    DecisionKind.ATTACK,
    DecisionKind.CLAIM,
    DecisionKind.FORTIFY,
    DecisionKind.STORM,
    DecisionKind.TAKEOVER,
    DecisionKind.MOVE,
)


def _army(game: Game, decision: Decision) -> Army:
    return game.army(decision.army or 0)


def legal_hexes(game: Game, decision: Decision, picked: Sequence[Hex] = ()) -> list[Hex]:
    """The hexes that may be picked next."""
    match decision.kind:
        case kind if kind in ONE_HEX and picked:
            return []
        case DecisionKind.DEPLOY:
            return deployment.legal(game, _army(game, decision), picked)
        case DecisionKind.ATTACK:
            return list(turns.targets(game, _army(game, decision)))
        case DecisionKind.CLAIM:
            return outcomes.legal_claims(game, game.attacks[decision.attack or 0], picked)
        case DecisionKind.FORTIFY:
            return counters.legal_fortifications(game, _army(game, decision), picked)
        case DecisionKind.STORM:
            return counters.legal_storms(game, _army(game, decision), picked)
        case DecisionKind.TAKEOVER:
            return takeovers.legal(game, _army(game, decision), picked)
        case DecisionKind.MOVE:
            return moves.legal(game, _army(game, decision), picked)
        case DecisionKind.FAILSTATE:
            return failstates.at_stake(game, _army(game, decision))[1]
        case DecisionKind.RECONSOLIDATE:
            return wipeouts.legal(game)
    return []


def check_hex(game: Game, decision: Decision, picked: Sequence[Hex], hex: Hex) -> None:
    """Raise Refused, with the reason and the rule, unless the hex may be picked next."""
    if hex in picked:
        raise Refused("picked-twice", f"{hex.id} is picked twice.")
    match decision.kind:
        case kind if kind in ONE_HEX and picked:
            raise Refused("too-many-hexes", "Pick only one hex.", kind.rule)
        case DecisionKind.DEPLOY:
            deployment.check(game, _army(game, decision), picked, hex)
        case DecisionKind.ATTACK:
            turns.check(game, _army(game, decision), hex)
        case DecisionKind.CLAIM:
            outcomes.check_battle_claim(game, game.attacks[decision.attack or 0], picked, hex)
        case DecisionKind.FORTIFY:
            counters.check_fortification(game, _army(game, decision), picked, hex)
        case DecisionKind.STORM:
            counters.check_storm(game, _army(game, decision), picked, hex)
        case DecisionKind.TAKEOVER:
            takeovers.check(game, _army(game, decision), picked, hex)
        case DecisionKind.MOVE:
            moves.check(game, _army(game, decision), picked, hex)
        case DecisionKind.FAILSTATE:
            failstates.check(game, _army(game, decision), hex)
        case DecisionKind.RECONSOLIDATE:
            check_unoccupied(game, hex, "9.1")
        case kind:
            raise Refused(
                "not-a-map-decision", "That decision is not made by picking hexes.", kind.rule
            )


def preview(game: Game, decision: Decision, picked: Sequence[Hex]) -> Attack | None:
    """The attack that these picks would declare, if they would."""
    army = decision.army or 0
    match decision.kind, picked:
        case DecisionKind.ATTACK, [hex]:
            return lifecycle.draft(game, army, hex)
        case DecisionKind.MOVE, [origin, target] if target.owner is not None:
            return lifecycle.draft(game, army, target, origin)
        case DecisionKind.FAILSTATE, [hex]:
            aim, _ = failstates.at_stake(game, game.armies[army])
            return lifecycle.draft(game, army, hex, aim=aim)
    return None


def answer(decision: Decision, ids: Sequence[str]) -> Command:
    """The command for these picks. No picks declines a decision that is DECLINABLE."""
    army = decision.army or 0
    match decision.kind, ids:
        case DecisionKind.DEPLOY, _:
            return deployment.Deploy(army, ids)
        case DecisionKind.ATTACK, []:
            return turns.Pass(army)
        case DecisionKind.ATTACK, [hex]:
            return turns.DeclareAttack(army, hex)
        case DecisionKind.CLAIM, _:
            return outcomes.Claim(army, decision.attack or 0, ids)
        case DecisionKind.FORTIFY, _:
            return counters.Fortify(army, ids)
        case DecisionKind.STORM, _:
            return counters.PlaceStorms(army, ids)
        case DecisionKind.TAKEOVER, _:
            return takeovers.TakeOver(army, ids)
        case DecisionKind.MOVE, []:
            return moves.DeclineMoves(army)
        case DecisionKind.MOVE, [origin, target]:
            return moves.Move(army, origin, target)
        case DecisionKind.MOVE, _:
            raise Refused(
                "origin-and-target-needed", "A move names one origin and one target.", "7.4"
            )
        case DecisionKind.FAILSTATE, [hex]:
            return failstates.DeclareFailstate(army, hex)
        case DecisionKind.RECONSOLIDATE, [hex]:
            return wipeouts.Reconsolidate(army, hex)
    raise Refused(
        "one-hex-needed", f"Pick exactly one hex to {decision.kind.label}.", decision.kind.rule
    )
