"""Whether each objective can be met on a map at all, even by an army that held every hex."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.engine.conditions.base import Condition
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Aim, Faction
from campaign.engine.state.settings import Settings

_EVERYTHING_ON = Settings()


@dataclass(frozen=True)
class Misfit:
    faction: Faction
    aim: Aim
    reasons: list[str]

    def __str__(self) -> str:
        reasons = " ".join(self.reasons)
        return f"{self.faction.name}: the {self.aim} objective cannot be met. {reasons}"


def misfits(
    board: Board, factions: Iterable[Faction], settings: Settings = _EVERYTHING_ON
) -> list[Misfit]:
    found = []
    for faction in factions:
        for aim, objective in faction.objectives.items():
            reasons = []
            for conditions in objective.stages.values():
                impossible = [why for each in conditions if (why := why_not(board, each, settings))]
                if len(impossible) == len(conditions) or not objective.any_condition:
                    reasons += impossible
            if reasons:
                found.append(Misfit(faction, aim, reasons))
    return found


def why_not(board: Board, condition: Condition, settings: Settings = _EVERYTHING_ON) -> str:
    """A sentence on why the condition is impossible on this map, or nothing if it is possible."""
    lacks = [lack for goal in condition.goals(board) if (lack := condition.lack(board, goal))]
    if obstacle := condition.obstacle(settings):
        lacks = [obstacle]
    return f"“{condition.describe(board)}”: {'; '.join(lacks)}." if lacks else ""
