"""What a faction is made of (section 8). The engine never asks for a faction's name."""

from dataclasses import dataclass, field
from enum import StrEnum

from .board import Tile


class Role(StrEnum):
    PRIMARY_HQ = "primary_hq"
    SECONDARY_HQ = "secondary_hq"
    ELITES = "elites"
    BASIC = "basic"
    SUPPORT = "support"

    @property
    def label(self) -> str:
        return self.value.capitalize().replace("_hq", " HQ")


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


@dataclass(frozen=True, slots=True)
class Abilities:
    fortify: int = 0  # percent
    barrages: bool = False
    veterans: bool = False
    heroic_regiments: bool = False
    warp_storm: bool = False
    blessings: bool = False
    battle_barge: int = 0  # percent
    chapter_mastery: bool = False
    big_waaagh: int = 0  # more claims under 5.2
    little_waaagh: bool = False
    webway: int = 0  # more moves
    mobile: bool = False
    greater_good: int = 0  # percent
    mercenary_tactics: int = 0  # percent
    depth: int = 0
    seize: int = 0
    always_attacker: bool = False
    fleet_of_foot: bool = False


class Aim(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"


class ConditionKind(StrEnum):
    HEXES = "hexes"  # hold `amount` matching hexes
    SHARE = "share"  # hold `amount` percent of them, rounded up
    CONNECTED = "connected"  # hold `amount` of them that touch in one group
    HEX = "hex"  # hold one named hex
    CONFIRMED = "confirmed"  # have `amount` of them confirmed
    SOULS = "souls"
    HQS_SLAIN = "hqs-slain"
    SACRIFICES = "sacrifices"
    MARKED = "marked"


HOLDING = frozenset(
    {ConditionKind.HEXES, ConditionKind.SHARE, ConditionKind.CONNECTED, ConditionKind.HEX}
)
COUNTING_HEXES = HOLDING | {ConditionKind.CONFIRMED}
TALLIES = frozenset({ConditionKind.SOULS, ConditionKind.HQS_SLAIN, ConditionKind.SACRIFICES})


class Scope(StrEnum):
    MAP = "map"
    PLANETS = "planets"
    EACH_PLANET = "each-planet"
    WORLD = "world"


@dataclass(frozen=True, slots=True)
class Condition:
    kind: ConditionKind
    amount: int = 1
    tile: Tile | None = None
    scope: Scope = Scope.MAP
    world: str = ""
    hex: str = ""
    stage: int = 1
    tiers: tuple[int, ...] = ()  # of a tally: the better endings past `amount`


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


@dataclass(frozen=True, slots=True)
class Faction:
    slug: str
    name: str
    rating: int
    objectives: dict[Aim, Objective]
    abilities: Abilities = Abilities()
    species: Species = Species.HUMAN
    backstory: str = ""
    forces: dict[Role, str] = field(default_factory=dict)

    def counts(self, kind: ConditionKind) -> bool:
        """Whether either objective has such a condition, so that its tally is kept."""
        return any(c.kind is kind for o in self.objectives.values() for c in o.conditions)
