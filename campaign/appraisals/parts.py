"""Each army's part in an appraisal, with names in place of the numbers that its row holds."""

from dataclasses import dataclass
from typing import Any

from campaign.engine.state.attack import STANDING, Stage
from campaign.engine.state.board import Board
from campaign.engine.state.result import Grade
from campaign.engine.steps.takeovers import NEEDED
from campaign.models import Appraisal, AppraisalPart, Army, Attack


@dataclass(frozen=True)
class ToldBattle:
    """Read from the battle's own row, so that an amended result shows."""

    number: int
    hex: str
    aim: str | None
    defender: Army
    outcome: str
    tone: str  # a CSS class, from the attacker's side


@dataclass(frozen=True)
class ToldPart:
    row: AppraisalPart
    army: Army
    takeovers: list[dict[str, Any]]
    moves: list[dict[str, Any]]
    failstate_battles: list[ToldBattle]

    @property
    def total(self) -> int:
        """Of the roll for the turn order."""
        return int(self.row.order_dice[0] + self.row.rating)

    @property
    def roll_offs(self) -> list[int]:
        return list(self.row.order_dice[1:])

    @property
    def battles(self) -> list[ToldBattle]:
        return [move["battle"] for move in self.moves if move["battle"]] + self.failstate_battles

    def acted_in(self, phase: str) -> bool:
        row = self.row
        return any(
            {
                "order": [row.order_dice],
                "counters": [row.fortified, row.storms],
                "takeovers": [row.takeovers],
                "moves": [row.moves_made, row.moves_declined],
                "failstates": [
                    row.failstate_battles,
                    row.stages,
                    row.completed,
                    row.wipeout_rolls,
                ],
            }.get(phase, [])
        )


def told_parts(appraisal: Appraisal, board: Board, armies: list[Army]) -> list[ToldPart]:
    """Those of the armies that took part, in turn order as far as that has been picked."""
    by_number, by_key = {army.number: army for army in armies}, {army.pk: army for army in armies}
    rows = [row for row in appraisal.parts.order_by("pk") if row.order_dice or row.position]
    fought = appraisal.campaign.attacks.filter(turn=appraisal.turn)
    battles = {row.number: _told_battle(row, by_number) for row in fought}
    return [
        ToldPart(
            row,
            by_key[row.army_id],
            [_told_roll(roll, board) for roll in row.takeovers],
            [move | {"battle": battles.get(move.get("attack"))} for move in row.moves_made],
            [battles[number] for number in row.failstate_battles],
        )
        for row in sorted(rows, key=lambda row: (row.position is None, row.position))
    ]


def _told_roll(roll: dict[str, Any], board: Board) -> dict[str, Any]:
    needed = max(1, NEEDED - roll["bonus"])
    dice = [(die, die >= needed) for die in roll["dice"]]
    return roll | {"world": board.worlds[roll["world"]].name, "needed": needed, "dice": dice}


def _told_battle(row: Attack, armies: dict[int, Army]) -> ToldBattle:
    outcome, tone = "Void" if row.stage == Stage.VOID else "No result yet", "muted"
    if row.stage in STANDING and row.result:
        grade = Grade(row.result["grade"])
        if grade.level > 0:
            outcome, tone = f"Won: {grade.label}", "good"
        elif grade.level < 0:
            outcome, tone = "Lost", "bad"
        else:
            outcome = "Draw"
    return ToldBattle(row.number, row.hex, row.aim, armies[row.defender], outcome, tone)
