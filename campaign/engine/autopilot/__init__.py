"""A simple, sensible army for any map decision."""

from random import Random

from campaign.engine.commands import Command
from campaign.engine.decisions import Decision, DecisionKind
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.steps import moves, takeovers, turn_order
from campaign.engine.steps.picks import answer, legal_hexes

from .hex_values import Prospects, Worths, best_claims, worths

MOVE_GAIN = 1.5  # the least that makes a spaceport move worth making
CLOSE_CALLS = 4  # how many of the best hexes a varied choice is made among


def suggest(
    game: Game, decision: Decision, rng: Random | None = None, *, peaceful: bool = False
) -> Command:
    """Its answer. `rng` varies close calls; a `peaceful` one starts no battle that it need not."""
    if decision.kind is DecisionKind.POSITION:
        return turn_order.PickPosition(decision.army or 0, turn_order.free_positions(game)[0])
    return answer(
        decision, [hex.id for hex in suggest_hexes(game, decision, rng, peaceful=peaceful)]
    )


def suggest_hexes(
    game: Game, decision: Decision, rng: Random | None = None, *, peaceful: bool = False
) -> list[Hex]:
    army = game.army(decision.army or 0)
    match decision.kind:
        case DecisionKind.ATTACK if peaceful:
            return []
        case DecisionKind.CLAIM:
            attack = game.attacks[decision.attack or 0]
            return best_claims(game, army, {attack.world: attack.claims})
        case DecisionKind.TAKEOVER:
            return best_claims(game, army, takeovers.claims_left(army, []))
        case DecisionKind.MOVE:
            return _move(game, army, rng, peaceful)
    worth = worths(game, army)
    if decision.kind in (DecisionKind.DEPLOY, DecisionKind.RECONSOLIDATE):
        worth = Prospects(worth)
    picked: list[Hex] = []
    while legal := legal_hexes(game, decision, picked):
        picked.append(_best(legal, worth, rng))
    return picked


def _best(hexes: list[Hex], worth: Worths, rng: Random | None) -> Hex:
    if rng is None:
        return max(hexes, key=worth.__getitem__)
    # Cut like a deck of cards, so that ties do not always fall on the same world.
    cut = rng.randrange(len(hexes))
    close = sorted(hexes[cut:] + hexes[:cut], key=worth.__getitem__)[-CLOSE_CALLS:]
    return max(close, key=lambda hex: worth[hex] * (1 + rng.random() / 2))


def _move(game: Game, army: Army, rng: Random | None, peaceful: bool) -> list[Hex]:
    worth = worths(game, army)
    origin = min(moves.origins(game, army), key=lambda hex: worth[hex] + hex.held / 2)
    # An attack may fail, so an enemy's hex counts for half.
    gains = {
        hex: worth[hex] if hex.owner is None else worth[hex] / 2
        for hex in moves.targets(game, army)
        if hex.owner is None or not peaceful
    }
    worthwhile = [hex for hex, gain in gains.items() if gain >= worth[origin] + MOVE_GAIN]
    return [origin, _best(worthwhile, gains, rng)] if worthwhile else []
