"""Who owes which decision."""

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
    if game.phase == Phase.SETUP:
        return [StartDecision(None)]
    decisions: list[Decision] = [*_step_decisions(game)]
    for attack in game.attacks.values():
        decisions += _battle_decisions(game, attack)
    decisions += [ChallengeDecision(each.asked, None, str(each.number)) for each in game.challenges]
    if game.byes and game.phase == Phase.TURN and not (game.closing or game.reconsolidating):
        decisions += byes.decisions(game)
    return decisions


def check_owed(game: Game, command: Answer) -> None:
    """Refuse the command unless the step is waiting for it."""
    owed, wanted = _step_decisions(game), command.answers
    if any(type(decision) is wanted and decision.army == command.army for decision in owed):
        return
    reword = game.terms.reword
    message = f"{game.army(command.army).name} cannot {reword(wanted.label)} now."
    if owed:
        tasks = listed(
            f"{game.armies[each.army or 0].name} to {reword(each.label)}" for each in owed
        )
        message += f" Play is waiting for {tasks}."
    raise Refused("not-your-turn", message, wanted.rule)


def _step_decisions(game: Game) -> list[Decision]:
    if not game.queue or (step := paces.of(game).step(game)).waits_for_battle(game):
        return []
    return [
        step.owed(game, army)(army.number, None, _serial(game, army)) for army in step.acting(game)
    ]


def _serial(game: Game, army: Army) -> str:
    """It changes each time that an army acts and must act again. Waiting rows store it."""
    left = (
        army.to_deploy + army.part.moves + army.part.webway_moves + len(army.part.failstates_fought)
    )
    return f"{game.turn}.{game.phase}.{left + army.attacks_made}"


def _battle_decisions(game: Game, attack: Attack) -> list[Decision]:
    number, serial = attack.number, str(attack.revision)
    if attack.stage is Stage.DECLARED:
        return [ReportDecision(side, number, serial) for side in dict.fromkeys(attack.sides)]
    if attack.stage is Stage.REPORTED and attack.reporter:
        return [ConfirmDecision(attack.opponent(attack.reporter), number, serial)]
    if attack.stage is Stage.DISPUTED:
        return [SettleDecision(None, number, serial)]
    owed: list[Decision] = []
    if attack.claimant and (not attack.countering or legal_claims(game, attack, [])):
        owed.append(ClaimDecision(attack.claimant, number, serial))
    if legal_counters(game, attack):
        owed.append(CounterAttackDecision(attack.defender, number, serial))
    return owed
