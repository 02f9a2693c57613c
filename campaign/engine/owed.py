"""Who owes which decision."""

from collections.abc import Iterator

from . import paces
from .battle.claims import ClaimDecision
from .battle.counter_attacks import CounterAttackDecision
from .battle.outcomes import legal_claims, legal_counters
from .battle.reports import ConfirmDecision, ReportDecision, SettleDecision
from .decisions import Answer, Decision
from .nights import byes
from .nights.challenges import ChallengeDecision
from .refused import Refused
from .state.army import Army
from .state.attack import Attack, Stage
from .state.game import Game, Phase
from .steps.start import StartDecision
from .words import listed

_OF_STEPS: list[type[Decision]] = [
    decision
    for pace in paces.PACES.values()
    for step in pace.opening + pace.turn + pace.appraisal
    for decision in step.decisions
]
_OTHERS: list[type[Decision]] = [
    StartDecision,
    ReportDecision,
    ConfirmDecision,
    SettleDecision,
    ClaimDecision,
    CounterAttackDecision,
    ChallengeDecision,
    byes.ByeDecision,
]
DECISIONS: dict[str, type[Decision]] = {decision.kind: decision for decision in _OF_STEPS + _OTHERS}


def pending(game: Game) -> list[Decision]:
    """The step's decisions first, in the order of its queue, then each battle's, then the rest."""
    return list(each_pending(game))


def each_pending(game: Game) -> Iterator[Decision]:
    """The same, worked out one at a time, for a caller that needs only the first."""
    if game.phase == Phase.SETUP:
        yield StartDecision(None)
        return
    for army, decision in _asked(game):
        yield decision(army.number, None, _serial(game, army))
    for attack in game.attacks.values():
        yield from _battle_decisions(game, attack)
    for challenge in game.challenges:
        yield ChallengeDecision(challenge.asked, None, str(challenge.number))
    if game.byes and game.phase == Phase.TURN and not (game.closing or game.reconsolidating):
        yield from byes.decisions(game)


def check_owed(game: Game, command: Answer) -> None:
    """Refuse the command unless the step is waiting for it."""
    asked, wanted = _asked(game), command.answers
    for army, decision in asked:
        if decision is wanted and army.number == command.army:
            return
    reword = game.terms.reword
    message = f"{game.army(command.army).name} cannot {reword(wanted.label)} now."
    if asked:
        tasks = listed(f"{army.name} to {reword(decision.label)}" for army, decision in asked)
        message += f" Play is waiting for {tasks}."
    raise Refused("not-your-turn", message, wanted.rule)


def _asked(game: Game) -> list[tuple[Army, type[Decision]]]:
    """The armies that the step waits for, and what it asks of each."""
    if not game.queue or (step := paces.of(game).step(game)).waits_for_battle(game):
        return []
    return [(army, step.owed(game, army)) for army in step.acting(game)]


def _serial(game: Game, army: Army) -> str:
    """It changes each time that an army acts and must act again. Waiting rows store it."""
    left = (
        army.to_deploy + army.part.moves + army.part.webway_moves + len(army.part.failstates_fought)
    )
    return f"{game.turn}.{game.phase}.{left + army.attacks_made}"


def _battle_decisions(game: Game, attack: Attack) -> Iterator[Decision]:
    number, serial = attack.number, str(attack.revision)
    if attack.stage is Stage.DECLARED:
        yield ReportDecision(attack.attacker, number, serial)
        if not attack.between_team_mates:
            yield ReportDecision(attack.defender, number, serial)
    elif attack.stage is Stage.REPORTED and attack.reporter:
        yield ConfirmDecision(attack.opponent(attack.reporter), number, serial)
    elif attack.stage is Stage.DISPUTED:
        yield SettleDecision(None, number, serial)
    else:
        if attack.claimant and (not attack.countering or legal_claims(game, attack, [])):
            yield ClaimDecision(attack.claimant, number, serial)
        if legal_counters(game, attack):
            yield CounterAttackDecision(attack.defender, number, serial)
