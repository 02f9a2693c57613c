"""Whether each objective can be met on a map at all, even by an army that held every hex."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.engine.conditions.progress import Goal, describe, goals, measure
from campaign.engine.state.board import Board, Tile
from campaign.engine.state.factions import (
    COUNTING_HEXES,
    Aim,
    Condition,
    ConditionKind,
    Faction,
    Scope,
)
from campaign.engine.words import plural, plural_noun


@dataclass(frozen=True)
class Misfit:
    faction: Faction
    aim: Aim
    reasons: list[str]

    def __str__(self) -> str:
        reasons = " ".join(self.reasons)
        return f"{self.faction.name}: the {self.aim} objective cannot be met. {reasons}"


def misfits(board: Board, factions: Iterable[Faction]) -> list[Misfit]:
    found = []
    for faction in factions:
        for aim, objective in faction.objectives.items():
            reasons = []
            for conditions in objective.stages.values():
                impossible = [why for each in conditions if (why := why_not(board, each))]
                if len(impossible) == len(conditions) or not objective.any_condition:
                    reasons += impossible
            if reasons:
                found.append(Misfit(faction, aim, reasons))
    return found


def why_not(board: Board, condition: Condition) -> str:
    """A sentence on why the condition is impossible on this map, or nothing if it is possible."""
    lacks = [lack for goal in goals(board, condition) if (lack := _lack(board, goal))]
    return f"“{describe(board, condition)}”: {'; '.join(lacks)}." if lacks else ""


def _lack(board: Board, goal: Goal) -> str:
    condition = goal.condition
    if condition.kind is ConditionKind.SACRIFICES:
        plain = any(hex.tile is Tile.PLAIN for hex in board.hexes.values())
        return "" if plain else "the map has no plain hex for an artifact to lie on"
    if condition.kind not in COUNTING_HEXES:
        return ""
    most = measure(goal, goal.hexes)
    if most >= goal.need:
        return ""
    if condition.kind is ConditionKind.HEX:
        return "the map has no such hex"
    if condition.scope is Scope.WORLD and goal.world is None:
        return f"no world has the code {condition.world}"
    if goal.world:
        where = f"{goal.world.name} has"
    else:
        where = "the map has" if condition.scope is Scope.MAP else "the planets have"
    noun = condition.tile.label if condition.tile else "hex"
    if not most:
        return f"{where} no {plural_noun(noun)}"
    if condition.kind is ConditionKind.CONNECTED:
        return f"{where} no group larger than {most}"
    return f"{where} only {plural(most, noun)}"
