"""An army: what holds hexes, and all that it has gained and owes."""

from dataclasses import dataclass, field
from enum import StrEnum

from campaign.engine.abilities.base import Ability

from .appraisal import AppraisalPart
from .factions import Aim, Faction, God


class Status(StrEnum):
    JOINING = "joining"
    PLAYING = "playing"
    ELIMINATED = "eliminated"
    WITHDRAWN = "withdrawn"


_OUT = (Status.ELIMINATED, Status.WITHDRAWN)


@dataclass(frozen=True, slots=True)
class Ban:
    """The loser of a total slaughter may not attack `winner` on `world` in `turn` (5.3)."""

    winner: int
    world: str
    turn: int
    attack: int


@dataclass(slots=True)
class Army:
    number: int
    name: str
    faction: Faction
    god: God | None = None
    status: Status = Status.JOINING
    position: int | None = None
    order_dice: list[int] = field(default_factory=list)  # the roll, then any roll-offs
    to_deploy: int = 0
    cap: int | None = None
    attacked: int = 0  # times in this turn
    attacks_made: int = 0  # in this turn
    bans: list[Ban] = field(default_factory=list)
    away: bool = False  # as asked for: it holds for whole turns
    away_in: list[int] = field(default_factory=list)  # the latest run of turns spent away
    idle_turns: int = 0  # nights in a row without a game (12.8)
    reconsolidations: int = 0
    artifacts: list[int] = field(default_factory=list)
    souls: int = 0
    hqs_slain: dict[str, int] = field(default_factory=dict)  # by lord
    sacrifices: int = 0
    marked: list[int] = field(default_factory=list)
    target_wins: int = 0  # battles won against the marked armies
    # By condition: the latest run of appraisals at which it was met (8.10).
    streaks: dict[str, list[int]] = field(default_factory=dict)
    stages: dict[Aim, list[int]] = field(default_factory=dict)  # those complete
    completed: list[Aim] = field(default_factory=list)
    failed: list[Aim] = field(default_factory=list)
    part: AppraisalPart = field(default_factory=AppraisalPart)  # in the latest appraisal

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.faction.abilities

    @property
    def out(self) -> bool:
        return self.status in _OUT
