"""Who owes which decision."""

from enum import StrEnum
from typing import NamedTuple

from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.game import Game, Phase

from .refused import Refused


class DecisionKind(StrEnum):
    START = "start"
    POSITION = "position"
    DEPLOY = "deploy"
    ATTACK = "attack"
    REPORT = "report"
    CONFIRM = "confirm"
    SETTLE = "settle"
    CLAIM = "claim"
    FORTIFY = "fortify"
    STORM = "storm"
    TAKEOVER = "takeover"
    MOVE = "move"
    FAILSTATE = "failstate"
    RECONSOLIDATE = "reconsolidate"

    @property
    def label(self) -> str:
        """Completes "waiting on them to …"."""
        return _WORDS[self][0]

    @property
    def rule(self) -> str:
        return _WORDS[self][1]

    @property
    def on_map(self) -> bool:
        """A map decision: one that the autopilot can answer."""
        return self not in (
            DecisionKind.START,
            DecisionKind.REPORT,
            DecisionKind.CONFIRM,
            DecisionKind.SETTLE,
        )


_WORDS = {
    DecisionKind.START: ("start the campaign", "2.1"),
    DecisionKind.POSITION: ("pick a position in the turn order", "2.2"),
    DecisionKind.DEPLOY: ("deploy", "2.3"),
    DecisionKind.ATTACK: ("attack or pass", "3.1"),
    DecisionKind.REPORT: ("play a battle and report it", "5"),
    DecisionKind.CONFIRM: ("confirm a result", "5"),
    DecisionKind.SETTLE: ("settle a dispute", "5"),
    DecisionKind.CLAIM: ("claim hexes", "5.2"),
    DecisionKind.FORTIFY: ("place fortifications", "8.1"),
    DecisionKind.STORM: ("place warp storms", "8.2"),
    DecisionKind.TAKEOVER: ("pick takeovers", "7.3"),
    DecisionKind.MOVE: ("make spaceport moves", "7.4"),
    DecisionKind.FAILSTATE: ("declare a failstate battle", "6.3"),
    DecisionKind.RECONSOLIDATE: ("pick a hex to start again from", "9.1"),
}


class Decision(NamedTuple):
    kind: DecisionKind
    army: int | None  # None is the GM
    attack: int | None = None
    serial: str = ""  # tells apart two such decisions that follow each other


def pending(game: Game) -> list[Decision]:
    """The step's own decision first, then those of each open battle."""
    if game.phase is Phase.SETUP:
        return [Decision(DecisionKind.START, None)]
    step = step_decision(game)
    decisions = [step] if step else []
    for attack in game.attacks.values():
        decisions += _battle_decisions(attack)
    return decisions


def step_decision(game: Game) -> Decision | None:
    if not game.queue or queue_waits(game):
        return None
    army = game.armies[game.queue[0]]
    left = army.to_deploy + army.moves + army.webway_moves + len(army.failstates_fought)
    return Decision(_owed(game, army), army.number, None, f"{game.turn}.{game.phase}.{left}")


def owing(game: Game, army: int, *kinds: DecisionKind) -> Army:
    """The army, if the step is waiting on them for one of these."""
    decision = step_decision(game)
    if decision and decision.army == army and decision.kind in kinds:
        return game.armies[army]
    message = f"It is not the moment for {game.army(army).name} to {kinds[0].label}."
    if decision and decision.army:
        message += f" Play waits on {game.armies[decision.army].name} to {decision.kind.label}."
    raise Refused("not-your-turn", message, kinds[0].rule)


def battles_due(game: Game) -> bool:
    """Whether a battle holds up this step. A postponed one does not, until an appraisal (5.5)."""
    if any(attack.due_turn <= game.turn for attack in game.attacks.values()):
        return True
    return bool(game.attacks) and not game.queue and game.appraisal_follows


def queue_waits(game: Game) -> bool:
    """Whether the next army must wait for a battle (3.1, 6.3)."""
    one_at_a_time = game.settings.one_battle_at_a_time or game.phase is Phase.FAILSTATES
    return one_at_a_time and battles_due(game)


_STEP_OWES = {
    Phase.ORDER: DecisionKind.POSITION,
    Phase.DEPLOYMENT: DecisionKind.DEPLOY,
    Phase.LATE_DEPLOYMENT: DecisionKind.DEPLOY,
    Phase.TURN: DecisionKind.ATTACK,
    Phase.TAKEOVERS: DecisionKind.TAKEOVER,
    Phase.MOVES: DecisionKind.MOVE,
    Phase.FAILSTATES: DecisionKind.FAILSTATE,
}


def _owed(game: Game, army: Army) -> DecisionKind:
    if game.reconsolidating:
        return DecisionKind.RECONSOLIDATE
    if game.phase is Phase.COUNTERS:
        return DecisionKind.FORTIFY if army.may_fortify else DecisionKind.STORM
    return _STEP_OWES[game.phase]


def _battle_decisions(attack: Attack) -> list[Decision]:
    number, serial = attack.number, str(attack.revision)
    if attack.stage is Stage.DECLARED:
        return [Decision(DecisionKind.REPORT, side, number, serial) for side in attack.sides]
    if attack.stage is Stage.REPORTED and attack.reporter:
        return [Decision(DecisionKind.CONFIRM, attack.opponent(attack.reporter), number, serial)]
    if attack.stage is Stage.DISPUTED:
        return [Decision(DecisionKind.SETTLE, None, number, serial)]
    return [Decision(DecisionKind.CLAIM, attack.claimant, number, serial)]
