"""What a faction is made of (section 8). The engine never asks for a faction's name."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from campaign.engine.abilities.base import Ability
from campaign.engine.conditions.base import Condition

from .board import Board
from .settings import Settings


class Role(StrEnum):
    PRIMARY_HQ = "primary_hq"
    SECONDARY_HQ = "secondary_hq"
    ELITES = "elites"
    BASIC = "basic"
    SUPPORT = "support"

    @property
    def label(self) -> str:
        return self.value.capitalize().replace("_hq", " HQ")


LIMITED_ROLES = (Role.PRIMARY_HQ, Role.ELITES, Role.SUPPORT)  # those that take a choice (4.2)


class Species(StrEnum):
    """The kinds of model that differ in souls (8.8)."""

    HUMAN = "human"
    ORK = "ork"
    KROOT = "kroot"
    TAU = "tau"
    NOB = "nob"
    ELDAR = "eldar"
    SPACE_MARINE = "space-marine"
    SOULLESS = "soulless"

    @property
    def label(self) -> str:
        if self is Species.SOULLESS:
            return "Daemon or vehicle"
        return self.value.replace("-", " ").title()


class God(StrEnum):
    """Whose mark an army with blessings bears (8.2)."""

    KHORNE = "khorne"
    NURGLE = "nurgle"
    SLAANESH = "slaanesh"
    TZEENTCH = "tzeentch"
    UNDIVIDED = "undivided"

    @property
    def label(self) -> str:
        return self.value.capitalize()


class Aim(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"


class StageOrder(StrEnum):
    ANY = "any"
    LAST_WAITS = "last-waits"
    IN_ORDER = "in-order"


@dataclass(frozen=True, slots=True)
class Objective:
    """Stages of conditions. A stage needs all of its conditions, or with `any_condition` one."""

    conditions: tuple[Condition, ...]
    stage_order: StageOrder = StageOrder.ANY
    any_condition: bool = False
    stages: dict[int, list[Condition]] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        stages: dict[int, list[Condition]] = {}
        for condition in sorted(self.conditions, key=lambda condition: condition.stage):
            stages.setdefault(condition.stage, []).append(condition)
        object.__setattr__(self, "stages", stages)

    def describe(self, board: Board) -> str:
        joint = ", or " if self.any_condition else ", and "
        sentences = []
        for stage, conditions in self.stages.items():
            first, *others = (each.describe(board) + each.better_endings for each in conditions)
            said = joint.join([first, *(words[0].lower() + words[1:] for words in others)])
            sentences.append(f"Stage {stage}: {said}" if len(self.stages) > 1 else said)
        return ". ".join(sentences)


@dataclass(frozen=True)
class Faction:
    slug: str
    name: str
    rating: int
    objectives: dict[Aim, Objective]
    abilities: tuple[Ability, ...] = ()
    species: Species = Species.HUMAN
    backstory: str = ""
    forces: dict[Role, str] = field(default_factory=dict)
    emblem: str = field(default="banner", repr=False)  # so that it stays out of a forecast's digest

    @cached_property
    def conditions(self) -> list[Condition]:
        return [each for objective in self.objectives.values() for each in objective.conditions]

    @cached_property
    def aims_with_tallies(self) -> list[Aim]:
        objectives = self.objectives.items()
        return [aim for aim, each in objectives if any(c.is_tally for c in each.conditions)]

    @property
    def ability_numbers(self) -> dict[str, int]:
        """The number of each ability that the faction has, by the ability's key."""
        return {ability.key: ability.number for ability in self.abilities}

    def under(self, settings: Settings) -> "Faction":
        """The faction without the abilities that do nothing with these settings."""
        working = tuple(each for each in self.abilities if each.works(settings))
        return self if len(working) == len(self.abilities) else replace(self, abilities=working)

    def counts(self, kind: type[Condition]) -> bool:
        """Whether either objective has a condition of that kind, so that its tally is kept."""
        return kind in map(type, self.conditions)
