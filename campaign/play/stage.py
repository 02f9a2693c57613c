"""The step that play is in, and its dice."""

from typing import Any

from campaign.engine import Game, Phase, paces
from campaign.engine.steps.takeovers import TakeoversStep, takeover_rolls

from .scene import Scene


def appraisal_steps(game: Game) -> list[tuple[str, bool, bool]]:
    """Each step's name, whether it is done, and whether play is in it."""
    if not game.in_appraisal:
        return []
    uses = game.uses
    steps = [s for s in paces.of(game).appraisal if s.is_shown(uses) or s.phase == game.phase]
    now = [step.phase for step in steps].index(game.phase)
    return [(step.title, n < now, n == now) for n, step in enumerate(steps)]


def stage(scene: Scene) -> dict[str, Any]:
    """The dice of the step that play is in, and who has yet to act."""
    game = scene.game
    if game.phase in (Phase.SETUP, Phase.SHEETS, Phase.ENDED):
        return {}
    step = paces.of(game).step(game)
    to_act = [number for number in game.queue if step.may_act(game, game.armies[number])]
    shown: dict[str, Any] = {"queue": [scene.labels[number] for number in to_act]}
    if game.phase == Phase.ORDER:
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
    elif isinstance(step, TakeoversStep):
        shown["rolls"] = [
            (scene.labels[army.number], takeover_rolls(game, army)) for army in step.acting(game)
        ]
    return shown
