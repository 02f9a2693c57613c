"""Agreeing a result: report, confirm and dispute, and the GM's rulings (section 5)."""

from dataclasses import dataclass, replace

from campaign.engine.commands import GmCommand, PlayerCommand
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.refused import Refused
from campaign.engine.state.attack import Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.state.result import Grade, Result, grade_of

from .lifecycle import tell, undecided, void
from .outcomes import decide, result_facts
from .tallies import check_kills

MAX_SCORE = 10_000


def graded(game: Game, result: Result) -> Result:
    """The result, checked, with the grade that its score gives."""
    check_kills(result.attacker_kills)
    check_kills(result.defender_kills)
    if result.score is None:
        return result
    if not all(0 <= points <= MAX_SCORE for points in result.score):
        raise Refused("5", f"Victory points are from 0 to {MAX_SCORE:,}.")
    return replace(result, grade=grade_of(result.score[0] - result.score[1], game.settings))


def _awaiting(game: Game, number: int, player: int) -> tuple[Attack, Result]:
    attack = undecided(game, number, player)
    if attack.result is None:
        raise Refused("5", "No result has been reported yet.")
    if attack.reporter == player:
        raise Refused("5", "The other side confirms or disputes your report.")
    return attack, attack.result


@dataclass
class Report(PlayerCommand):
    """Report a result, or amend one's own report. Only the other side or a GM ends a dispute."""

    attack: int
    result: Result

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack, self.player)
        if attack.reporter not in (None, self.player):
            reporter = game.players[attack.opponent(self.player)].name
            raise Refused("5", f"{reporter} has reported this battle. Confirm or dispute it.")
        result = graded(game, self.result)
        if result == attack.result:
            tell(game, Happening.REPORT_REPEATED, attack, player=self.player)
            return
        facts = {"player": self.player, "amended": attack.reporter is not None}
        attack.result, attack.reporter = result, self.player
        if attack.stage is Stage.DECLARED:
            attack.stage = Stage.REPORTED
        attack.revision += 1
        tell(game, Happening.REPORTED, attack, **facts, **result_facts(result))


@dataclass
class Confirm(PlayerCommand):
    """Also takes back a dispute."""

    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack, result = _awaiting(game, self.attack, self.player)
        decide(game, attack, result, dice)


@dataclass
class Dispute(PlayerCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack, _ = _awaiting(game, self.attack, self.player)
        if attack.stage is Stage.DISPUTED:
            raise Refused("5", "The report is already disputed.")
        attack.stage = Stage.DISPUTED
        tell(game, Happening.DISPUTED, attack, player=self.player)


@dataclass
class Settle(GmCommand):
    attack: int
    result: Result

    def apply(self, game: Game, dice: Dice) -> None:
        decide(game, undecided(game, self.attack), graded(game, self.result), dice)


@dataclass
class Forfeit(PlayerCommand):
    """The player gives the battle up (5.5)."""

    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack, self.player)
        # Otherwise the loser could turn a slaughter into a minor defeat, and wipe out its tallies.
        if attack.stage is not Stage.DECLARED:
            raise Refused(
                "5.5",
                "A result has been reported, so it is too late for a forfeit. "
                "It can be confirmed or disputed, or settled by the GM.",
            )
        grade = Grade.MINOR if self.player == attack.defender else Grade.MINOR_DEFEAT
        decide(game, attack, Result(grade, forfeit=True), dice)


@dataclass
class Void(GmCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        void(game, undecided(game, self.attack))


def may_postpone(game: Game, attack: Attack) -> bool:
    due_now = attack.kind is AttackKind.TURN and attack.due_turn <= game.turn
    return due_now and not game.appraisal_follows


@dataclass
class Postpone(GmCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = undecided(game, self.attack)
        if not may_postpone(game, attack):
            raise Refused(
                "5.5",
                "A battle is put off one turn at a time, and never past an appraisal's start.",
            )
        attack.due_turn = game.turn + 1
        tell(game, Happening.POSTPONED, attack, turn=attack.due_turn)
