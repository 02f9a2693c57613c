"""A faction in words: what a player reads before choosing it."""

from collections import defaultdict
from dataclasses import dataclass

from campaign import models
from campaign.engine.abilities.base import Description
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Aim, Faction, Objective, StageOrder
from campaign.engine.state.settings import Settings
from campaign.journal import store

_STAGE_ORDERS = {
    StageOrder.ANY: "Its stages are completed in any order.",
    StageOrder.LAST_WAITS: "The last stage counts once the others are complete.",
    StageOrder.IN_ORDER: "Each stage counts once the one before is complete.",
}


@dataclass(frozen=True)
class Described:
    aim: Aim
    stages: dict[int, list[str]]
    how: str


@dataclass(frozen=True)
class Profile:
    faction: Faction
    goal: str  # the primary objective in brief, if it has one
    objectives: list[Described]
    abilities: list[Description]
    forces: list[tuple[str, str]]
    armies: list[models.Army]


def profiles(campaign: models.Campaign) -> list[Profile]:
    board, settings = store.load_board(campaign), campaign.settings
    armies = defaultdict(list)
    for army in campaign.armies.with_emblems():
        armies[army.faction.slug].append(army)
    factions = store.load_factions(campaign).values()
    return [profile(faction, board, settings, armies[faction.slug]) for faction in factions]


def profile(
    faction: Faction, board: Board, settings: Settings, armies: list[models.Army]
) -> Profile:
    objectives = [
        Described(
            aim,
            {
                stage: [condition.describe_fully(board, settings) for condition in conditions]
                for stage, conditions in objective.stages.items()
            },
            how_it_is_met(objective),
        )
        for aim, objective in faction.objectives.items()
    ]
    lists = faction.forces if settings.use_choices else {}
    forces = [(board.terms.role(role).heading, units) for role, units in lists.items() if units]
    abilities = [ability.describe_on(board) for ability in faction.abilities]
    goal = (
        faction.objectives[Aim.PRIMARY].describe(board) if Aim.PRIMARY in faction.objectives else ""
    )
    return Profile(faction, goal, objectives, abilities, forces, armies)


def how_it_is_met(objective: Objective) -> str:
    notes = []
    if len(objective.stages) > 1:
        notes.append(_STAGE_ORDERS[objective.stage_order])
    if objective.any_condition and len(objective.conditions) > len(objective.stages):
        notes.append("One condition is enough.")
    return " ".join(notes)
