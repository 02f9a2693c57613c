"""The step that play is in, and its dice."""

from typing import Any

from campaign.engine import Game, Phase
from campaign.engine.battle.tiles import stormed
from campaign.engine.state.army import Army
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
    to_act = [number for number in game.queue if _may_act(game, game.armies[number])]
    shown: dict[str, Any] = {"queue": [scene.labels[number] for number in to_act]}
    if game.phase is Phase.ORDER:
        picked = [army for army in game.order if army.number not in game.queue]
        shown["order"] = [
            {
                "army": scene.labels[army.number],
                "die": army.order_dice[0],
                "rating": army.faction.rating,
                "total": army.order_dice[0] + army.faction.rating,
                "roll_offs": army.order_dice[1:],
                "position": army.position,
            }
            for army in picked + [game.armies[number] for number in game.queue]
            if army.order_dice
        ]
    elif game.phase is Phase.TAKEOVERS and game.queue:
        shown["rolls"] = takeover_rolls(game, game.armies[game.queue[0]])
    return shown


def _may_act(game: Game, army: Army) -> bool:
    """False for one in the queue who, as things stand, will be passed over."""
    if game.reconsolidating:
        return True
    if game.phase is Phase.COUNTERS:
        return army.may_fortify or army.may_storm
    if game.phase is Phase.MOVES:
        if army.number == game.queue[0]:
            return bool(army.moves or army.webway_moves)
        return bool(spaceports(game, army) or army.abilities.webway)
    return game.phase is not Phase.FAILSTATES or bool(at_stake(game, army)[0])


def takeover_rolls(game: Game, army: Army) -> list[dict[str, Any]]:
    return [
        {
            "code": roll.world,
            "world": game.board.worlds[roll.world].name,
            "dice": [(die, die + roll.bonus >= NEEDED) for die in roll.dice],
            "needed": max(1, NEEDED - roll.bonus),
            "claims": roll.claims,
            "stormed": stormed(army.number, game.board.worlds[roll.world].hexes),
        }
        for roll in sorted(army.takeovers, key=lambda roll: not roll.claims)
    ]
