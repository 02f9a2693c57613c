"""A simple, sensible player for any map decision."""

from random import Random

from .. import moves, order, takeovers
from ..board import Hex
from ..commands import Command
from ..decisions import Decision, Owed
from ..game import Game, Player
from ..picks import answer, legal_hexes
from .values import best_claims, prospect, wanted, worth

MOVE_GAIN = 1.5  # the least that makes a spaceport move worth making


def suggest(
    game: Game, decision: Decision, rng: Random | None = None, *, peaceful: bool = False
) -> Command:
    """Its answer. `rng` varies close calls; a `peaceful` one starts no battle that it need not."""
    if decision.kind is Owed.POSITION:
        return order.PickPosition(decision.player or 0, order.free_positions(game)[0])
    return answer(
        decision, [hex.id for hex in suggest_hexes(game, decision, rng, peaceful=peaceful)]
    )


def suggest_hexes(
    game: Game, decision: Decision, rng: Random | None = None, *, peaceful: bool = False
) -> list[Hex]:
    player = game.player(decision.player or 0)
    match decision.kind:
        case Owed.ATTACK if peaceful:
            return []
        case Owed.CLAIM:
            attack = game.attacks[decision.attack or 0]
            return best_claims(game, player, {attack.world: attack.claims})
        case Owed.TAKEOVER:
            return best_claims(game, player, takeovers.claims_left(player, []))
        case Owed.MOVE:
            return _move(game, player, rng, peaceful)
    wants = wanted(game, player)
    value = prospect if decision.kind in (Owed.DEPLOY, Owed.RECONSOLIDATE) else worth
    picked: list[Hex] = []
    while legal := legal_hexes(game, decision, picked):
        picked.append(max(legal, key=lambda hex: value(hex, wants) * _jitter(rng)))
    return picked


def _jitter(rng: Random | None) -> float:
    return 1 + 0.5 * rng.random() if rng else 1


def _move(game: Game, player: Player, rng: Random | None, peaceful: bool) -> list[Hex]:
    wants = wanted(game, player)

    def gain(hex: Hex) -> float:
        return worth(hex, wants) * (1 if hex.owner is None else 0.5)

    origin = min(moves.origins(game, player), key=lambda hex: worth(hex, wants) + hex.held / 2)
    targets = [hex for hex in moves.targets(game, player) if hex.owner is None or not peaceful]
    target = max(targets, key=lambda hex: gain(hex) * _jitter(rng), default=None)
    return [origin, target] if target and gain(target) >= worth(origin, wants) + MOVE_GAIN else []
