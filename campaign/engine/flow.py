"""Running on from one decision to the next: the order of the steps."""

from collections.abc import Callable

from campaign.engine.state.army import Army
from campaign.engine.state.game import Game, Phase

from .battle import loans, outcomes
from .commands import Command
from .decisions import battles_due, queue_waits
from .dice import Dice
from .events import Event
from .ground import artifacts
from .steps import (
    appraisal,
    counters,
    deployment,
    ending,
    failstates,
    moves,
    scoring,
    takeovers,
    turn_order,
    turns,
    wipeouts,
)

# Each makes the rolls that come with an army's place, and says whether to wait for them.
_HAS_CHOICE: dict[Phase, Callable[[Game, Army, Dice], bool]] = {
    Phase.ORDER: turn_order.has_choice,
    Phase.DEPLOYMENT: deployment.has_choice,
    Phase.LATE_DEPLOYMENT: deployment.has_choice,
    Phase.TURN: turns.has_choice,
    Phase.COUNTERS: counters.has_choice,
    Phase.TAKEOVERS: takeovers.has_choice,
    Phase.MOVES: moves.has_choice,
    Phase.FAILSTATES: failstates.has_choice,
}


def perform(game: Game, command: Command, dice: Dice) -> list[Event]:
    """Carry the command out, or raise Refused with the game untouched."""
    command.apply(game, dice)
    return advance(game, dice)


def advance(game: Game, dice: Dice) -> list[Event]:
    """Drop what has become impossible, and run on until someone owes a decision."""
    while game.phase not in (Phase.SETUP, Phase.ENDED) and _run_on(game, dice):
        pass
    events, game.events = game.events, []
    return events


def _run_on(game: Game, dice: Dice) -> bool:
    outcomes.tidy(game, dice)
    if ending.one_is_left(game):
        ending.end(game, "last-player", dice)
    elif game.queue:
        army = game.armies[game.queue[0]]
        has_choice = wipeouts.has_choice if game.reconsolidating else _HAS_CHOICE[game.phase]
        if not army.out and (queue_waits(game) or has_choice(game, army, dice)):
            return False
        game.next_army()
        if game.phase is Phase.MOVES and not game.reconsolidating:
            moves.count_for_next(game)
    elif game.phase is not Phase.LATE_DEPLOYMENT and battles_due(game):
        return False
    else:
        _next_step(game, dice)
    return True


def _next_step(game: Game, dice: Dice) -> None:
    if game.phase in (Phase.TURN, Phase.MOVES, Phase.FAILSTATES) and not game.reconsolidating:
        wipeouts.begin(game)
        return
    match game.phase:
        case Phase.ORDER if not game.in_appraisal:
            deployment.begin(game)
        case Phase.DEPLOYMENT:
            artifacts.place(game, game.settings.starting_artifacts, dice)
            deployment.begin_late(game)
        case Phase.LATE_DEPLOYMENT if deployment.joiner_fits(game):
            deployment.begin_late(game)
        case Phase.LATE_DEPLOYMENT:
            scoring.mark(game, dice)
            turns.begin(game)
        case Phase.TURN:
            loans.end_all(game)
            if game.appraisal_follows:
                appraisal.begin(game, dice)
            else:
                deployment.begin_late(game)
        case Phase.ORDER:
            counters.begin(game)
        case Phase.COUNTERS:
            game.start_step(Phase.TAKEOVERS, game.order)
        case Phase.TAKEOVERS:
            moves.begin(game)
        case Phase.MOVES:
            scoring.score(game)
            game.start_step(Phase.FAILSTATES, game.order)
        case Phase.FAILSTATES:
            _end_appraisal(game, dice)


def _end_appraisal(game: Game, dice: Dice) -> None:
    scoring.score(game)
    loans.end_all(game)
    if why := ending.why_it_ends(game):
        ending.end(game, why, dice)
    else:
        artifacts.place(game, dice.roll(f"appraisal {game.appraisal}, artifacts", 3), dice)
        deployment.begin_late(game)
