"""Who owes which decision."""

from enum import StrEnum
from typing import NamedTuple

from campaign.engine.state.attack import Attack, Stage
from campaign.engine.state.game import Game, Phase, Player

from .refused import Refused


class Owed(StrEnum):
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
        return self not in (Owed.START, Owed.REPORT, Owed.CONFIRM, Owed.SETTLE)


_WORDS = {
    Owed.START: ("start the campaign", "2.1"),
    Owed.POSITION: ("pick a position in the turn order", "2.2"),
    Owed.DEPLOY: ("deploy", "2.3"),
    Owed.ATTACK: ("attack or pass", "3.1"),
    Owed.REPORT: ("play a battle and report it", "5"),
    Owed.CONFIRM: ("confirm a result", "5"),
    Owed.SETTLE: ("settle a dispute", "5"),
    Owed.CLAIM: ("claim hexes", "5.2"),
    Owed.FORTIFY: ("place fortifications", "8.1"),
    Owed.STORM: ("place warp storms", "8.2"),
    Owed.TAKEOVER: ("pick takeovers", "7.3"),
    Owed.MOVE: ("make spaceport moves", "7.4"),
    Owed.FAILSTATE: ("declare a failstate battle", "6.3"),
    Owed.RECONSOLIDATE: ("pick a hex to start again from", "9.1"),
}


class Decision(NamedTuple):
    kind: Owed
    player: int | None  # None is the GM
    attack: int | None = None
    serial: str = ""  # tells apart two such decisions that follow each other


def pending(game: Game) -> list[Decision]:
    """The step's own decision first, then those of each open battle."""
    if game.phase is Phase.SETUP:
        return [Decision(Owed.START, None)]
    step = step_decision(game)
    decisions = [step] if step else []
    for attack in game.attacks.values():
        decisions += _battle_decisions(attack)
    return decisions


def step_decision(game: Game) -> Decision | None:
    if not game.queue or queue_waits(game):
        return None
    player = game.players[game.queue[0]]
    left = player.to_deploy + player.moves + player.webway_moves + len(player.failstates_fought)
    return Decision(_owed(game, player), player.number, None, f"{game.turn}.{game.phase}.{left}")


def owing(game: Game, player: int, *kinds: Owed) -> Player:
    """The player, if the step is waiting on them for one of these."""
    decision = step_decision(game)
    if decision and decision.player == player and decision.kind in kinds:
        return game.players[player]
    message = f"It is not the moment for {game.player(player).name} to {kinds[0].label}."
    if decision and decision.player:
        message += f" Play waits on {game.players[decision.player].name} to {decision.kind.label}."
    raise Refused(kinds[0].rule, message)


def battles_due(game: Game) -> bool:
    """Whether a battle holds up this step. A postponed one does not, until an appraisal (5.5)."""
    if any(attack.due_turn <= game.turn for attack in game.attacks.values()):
        return True
    return bool(game.attacks) and not game.queue and game.appraisal_follows


def queue_waits(game: Game) -> bool:
    """Whether the next player must wait for a battle (3.1, 6.3)."""
    one_at_a_time = game.settings.one_battle_at_a_time or game.phase is Phase.FAILSTATES
    return one_at_a_time and battles_due(game)


_STEP_OWES = {
    Phase.ORDER: Owed.POSITION,
    Phase.DEPLOYMENT: Owed.DEPLOY,
    Phase.LATE_DEPLOYMENT: Owed.DEPLOY,
    Phase.TURN: Owed.ATTACK,
    Phase.TAKEOVERS: Owed.TAKEOVER,
    Phase.MOVES: Owed.MOVE,
    Phase.FAILSTATES: Owed.FAILSTATE,
}


def _owed(game: Game, player: Player) -> Owed:
    if game.reconsolidating:
        return Owed.RECONSOLIDATE
    if game.phase is Phase.COUNTERS:
        return Owed.FORTIFY if player.may_fortify else Owed.STORM
    return _STEP_OWES[game.phase]


def _battle_decisions(attack: Attack) -> list[Decision]:
    number, serial = attack.number, str(attack.revision)
    if attack.stage is Stage.DECLARED:
        return [Decision(Owed.REPORT, side, number, serial) for side in attack.sides]
    if attack.stage is Stage.REPORTED and attack.reporter:
        return [Decision(Owed.CONFIRM, attack.opponent(attack.reporter), number, serial)]
    if attack.stage is Stage.DISPUTED:
        return [Decision(Owed.SETTLE, None, number, serial)]
    return [Decision(Owed.CLAIM, attack.claimant, number, serial)]
