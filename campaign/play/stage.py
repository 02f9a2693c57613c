"""The step that play is in, and its dice."""

from typing import Any

from campaign.engine import Game, Phase
from campaign.engine.battle.tiles import stormed
from campaign.engine.state.game import Player
from campaign.engine.steps.failstates import at_stake
from campaign.engine.steps.moves import spaceports
from campaign.engine.steps.takeovers import NEEDED

from .scene import Scene

APPRAISAL_STEPS = {
    Phase.ORDER: "Order",
    Phase.COUNTERS: "Counters",
    Phase.TAKEOVERS: "Takeovers",
    Phase.MOVES: "Moves",
    Phase.FAILSTATES: "Resolution",
}


def appraisal_steps(game: Game) -> list[tuple[str, bool, bool]]:
    """Each step's name, whether it is done, and whether play is in it."""
    if not game.in_appraisal:
        return []
    now = list(APPRAISAL_STEPS).index(game.phase)
    return [(name, n < now, n == now) for n, name in enumerate(APPRAISAL_STEPS.values())]


def stage(scene: Scene) -> dict[str, Any]:
    """The dice of the step that play is in, and who has yet to act."""
    game = scene.game
    to_act = [number for number in game.queue if _may_act(game, game.players[number])]
    shown: dict[str, Any] = {"queue": [scene.armies[number] for number in to_act]}
    if game.phase is Phase.ORDER:
        picked = [player for player in game.order if player.number not in game.queue]
        shown["order"] = [
            {
                "army": scene.armies[player.number],
                "die": player.order_dice[0],
                "rating": player.faction.rating,
                "total": player.order_dice[0] + player.faction.rating,
                "roll_offs": player.order_dice[1:],
                "position": player.position,
            }
            for player in picked + [game.players[number] for number in game.queue]
            if player.order_dice
        ]
    elif game.phase is Phase.TAKEOVERS and game.queue:
        shown["rolls"] = takeover_rolls(game, game.players[game.queue[0]])
    return shown


def _may_act(game: Game, player: Player) -> bool:
    """False for one in the queue who, as things stand, will be passed over."""
    if game.reconsolidating:
        return True
    if game.phase is Phase.COUNTERS:
        return player.may_fortify or player.may_storm
    if game.phase is Phase.MOVES:
        if player.number == game.queue[0]:
            return bool(player.moves or player.webway_moves)
        return bool(spaceports(game, player) or player.abilities.webway)
    return game.phase is not Phase.FAILSTATES or bool(at_stake(game, player)[0])


def takeover_rolls(game: Game, player: Player) -> list[dict[str, Any]]:
    return [
        {
            "code": roll.world,
            "world": game.board.worlds[roll.world].name,
            "dice": [(die, die + roll.bonus >= NEEDED) for die in roll.dice],
            "needed": max(1, NEEDED - roll.bonus),
            "claims": roll.claims,
            "stormed": stormed(player.number, game.board.worlds[roll.world].hexes),
        }
        for roll in sorted(player.takeovers, key=lambda roll: not roll.claims)
    ]
