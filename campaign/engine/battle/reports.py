"""Agreeing a result: report, accept and dispute, and the GM's rulings (section 5)."""

from dataclasses import dataclass, replace

from campaign.engine.commands import ArmyCommand, GmCommand
from campaign.engine.decisions import Decision
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.state.result import Grade, Result, grade_of

from .lifecycle import undecided, void
from .outcomes import decide, result_facts
from .tallies import check_kills

MAX_SCORE = 10_000


class ReportDecision(Decision):
    kind = "report"
    label = "play a battle and report it"
    rule = "5"
    at_deadline = "the battle goes to the GM"


class ConfirmDecision(Decision):
    kind = "confirm"
    label = "accept a result"
    rule = "5"
    at_deadline = "the reported result counts as accepted"


class SettleDecision(Decision):
    kind = "settle"
    label = "settle a dispute"
    rule = "5"


def graded(game: Game, result: Result) -> Result:
    """The result, checked, with the grade that its score gives."""
    check_kills(result.attacker_kills)
    check_kills(result.defender_kills)
    if result.score is None:
        return result
    if not all(0 <= points <= MAX_SCORE for points in result.score):
        raise Refused("score-out-of-range", f"Victory points must be from 0 to {MAX_SCORE:,}.", "5")
    return replace(result, grade=grade_of(result.score[0] - result.score[1], game.settings))


def _awaiting(game: Game, number: int, army: int) -> tuple[Attack, Result]:
    attack = undecided(game, number, army)
    if attack.result is None:
        raise Refused("not-reported", "No result has been reported yet.", "5")
    if attack.reporter == army:
        raise Refused(
            "own-report",
            "You reported this result, so the other side must accept or dispute it.",
            "5",
        )
    return attack, attack.result


@dataclass
class Report(ArmyCommand):
    """Report a result, or amend one's own report.

    In a dispute either side may propose a result. Only the other side or a GM ends the dispute.
    """

    attack: int
    result: Result

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack, self.army)
        if attack.reporter not in (None, self.army) and attack.stage is not Stage.DISPUTED:
            reporter = game.armies[attack.opponent(self.army)].name
            raise Refused(
                "already-reported",
                f"{reporter} has reported this battle. Accept or dispute their result.",
                "5",
            )
        result = graded(game, self.result)
        if result == attack.result and attack.reporter != self.army:
            raise Refused(
                "same-result",
                "That is the result that the other side gave. Accept it instead.",
                "5",
            )
        if result == attack.result:
            game.emit({"kind": "report-repeated", **attack.facts, "player": self.army})
            return
        amended = attack.reporter is not None
        attack.result, attack.reporter = result, self.army
        if attack.stage is Stage.DECLARED:
            attack.stage = Stage.REPORTED
        attack.revision += 1
        game.emit(
            {
                "kind": "reported",
                **attack.facts,
                "player": self.army,
                "amended": amended,
                **result_facts(result),
            }
        )
        if attack.between_team_mates:  # one army has both sides, and nothing is at stake
            decide(game, attack, result, dice)


@dataclass
class Confirm(ArmyCommand):
    """Also takes back a dispute."""

    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack, result = _awaiting(game, self.attack, self.army)
        decide(game, attack, result, dice)


@dataclass
class Dispute(ArmyCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack, _ = _awaiting(game, self.attack, self.army)
        if attack.stage is Stage.DISPUTED:
            raise Refused("already-disputed", "The report is already disputed.", "5")
        attack.stage = Stage.DISPUTED
        game.emit({"kind": "disputed", **attack.facts, "player": self.army})


@dataclass
class Settle(GmCommand):
    attack: int
    result: Result

    def apply(self, game: Game, dice: Dice) -> None:
        decide(game, undecided(game, self.attack), graded(game, self.result), dice)


@dataclass
class Forfeit(ArmyCommand):
    """The army gives the battle up (5.5)."""

    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack, self.army)
        if attack.kind is AttackKind.FRIENDLY:
            raise Refused(
                "friendly", "A friendly cannot be forfeited, because nothing is at stake.", "12.6"
            )
        # Otherwise the loser could turn a slaughter into a minor defeat, and wipe out its tallies.
        if attack.stage is not Stage.DECLARED:
            raise Refused(
                "already-reported",
                "A result has been reported, so it is too late for a forfeit. "
                "The result can be accepted or disputed, or settled by the GM.",
                "5.5",
            )
        grade = Grade.MINOR if self.army == attack.defender else Grade.MINOR_DEFEAT
        decide(game, attack, Result(grade, forfeit=True), dice)


@dataclass
class Void(GmCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        void(game, undecided(game, self.attack))


def may_postpone(game: Game, attack: Attack) -> bool:
    if game.by_nights_now:
        unplayed = attack.stage is Stage.DECLARED and attack.due_turn <= game.turn
        return unplayed and not game.is_last_turn
    due_now = attack.kind is AttackKind.TURN and attack.due_turn <= game.turn
    return due_now and not game.appraisal_follows


@dataclass
class Postpone(GmCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack)
        if game.by_nights_now and not may_postpone(game, attack):
            raise Refused(
                "cannot-postpone",
                "This battle cannot be carried over. Only an unplayed battle can be, one turn at a "
                "time, and never past the last turn.",
                "12.7",
            )
        if not may_postpone(game, attack):
            raise Refused(
                "cannot-postpone",
                "This battle cannot be postponed. A battle can be put off by one turn at a time, "
                "but not past the start of an appraisal.",
                "5.5",
            )
        attack.due_turn, attack.table = game.turn + 1, 0
        game.emit({"kind": "postponed", **attack.facts, "turn": attack.due_turn})
