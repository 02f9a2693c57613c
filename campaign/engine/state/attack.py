"""An attack and all that it carries, from its declaration to its result."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from campaign.engine.events import BattleFacts, NightFacts

from .board import Bonus
from .factions import Aim
from .result import Result
from .settings import GameSize
from .tiles import TileKind


class AttackKind(StrEnum):
    TURN = "turn"
    SPACEPORT = "spaceport"
    FAILSTATE = "failstate"
    RAID = "raid"  # on a hex that the attacker has no line to (12.4)
    SKIRMISH = "skirmish"  # for no hex: the winner claims an unoccupied one (12.4)
    FRIENDLY = "friendly"  # changes nothing (12.6)


FROM_APPRAISALS = (AttackKind.SPACEPORT, AttackKind.FAILSTATE)
_FOR_NO_HEX = (AttackKind.SKIRMISH, AttackKind.FRIENDLY)


def played_for(kind: str, hex: str) -> str:
    """Completes "battle 3, …"."""
    words: dict[str, str] = {
        AttackKind.RAID: f"a raid on {hex}",
        AttackKind.SKIRMISH: "for an unoccupied hex",
        AttackKind.FRIENDLY: "a friendly",
    }
    return words.get(kind, f"for {hex}")


class Stage(StrEnum):
    DECLARED = "declared"
    REPORTED = "reported"
    DISPUTED = "disputed"
    CLAIMING = "claiming"  # the result stands, and a claim is owed
    RESOLVED = "resolved"
    VOID = "void"


UNDECIDED = (Stage.DECLARED, Stage.REPORTED, Stage.DISPUTED)
OPEN = (*UNDECIDED, Stage.CLAIMING)
STANDING = (Stage.CLAIMING, Stage.RESOLVED)


@dataclass(frozen=True, slots=True)
class Tiles:
    """One side's tiles, as counted when the attack was declared (section 4)."""

    world: str
    counts: dict[str, int] = field(default_factory=dict)  # by kind, of those that affect briefings
    supplied: int = 0  # how many of those that give supply have a line (4.3)
    lent_elites: int = 0
    lent_support: int = 0
    unique: tuple[tuple[str, Bonus], ...] = ()  # by hex (1.5)
    fortified: bool = False
    cap: int | None = None
    hexes: int = 0  # on the whole map, counted only for the underdog's bonus (12.9)

    def total(self, kinds: Iterable[TileKind]) -> int:
        return sum(self.counts.get(kind.slug, 0) for kind in kinds)


class BoostKind(StrEnum):
    ARTIFACT = "artifact"
    LOAN = "loan"
    BATTLE_BARGE = "battle-barge"
    GREATER_GOOD = "greater-good"


@dataclass(frozen=True, slots=True)
class Boost:
    player: int  # the army, under the name that is stored
    kind: BoostKind
    bonus: Bonus
    number: int = 0  # of the artifact or loan
    lender: int = 0
    hex: str = ""  # given up for the greater good


@dataclass(frozen=True, slots=True)
class Countering:
    """The counter-attack that a winning defender is owed, or has made (12.5)."""

    owed: bool = True
    hex: str = ""
    held: int | None = None  # the attacker's defences of that hex, or None if it was unoccupied


@dataclass(frozen=True, slots=True)
class Mission:
    """A row of the GM's own table of missions (4.7)."""

    name: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Played:
    """As much of a battle whose result stands as campaign points need (9.5)."""

    number: int
    kind: str
    attacker: int
    defender: int
    stand_in: bool
    level: int  # of its grade
    forfeit: bool


@dataclass(slots=True)
class Attack:
    number: int
    kind: AttackKind
    attacker: int
    defender: int
    hex: str
    points: int
    turn: int
    place: str  # its place in play, from which its dice are derived
    attacker_tiles: Tiles
    defender_tiles: Tiles
    line: list[str] = field(default_factory=list)
    origin: str = ""  # of a spaceport attack
    aim: Aim | None = None  # at stake in a failstate battle
    sized_by: GameSize = GameSize.HEX  # where `points` came from
    due_turn: int = 0
    stage: Stage = Stage.DECLARED
    boosts: list[Boost] = field(default_factory=list)
    mission: str = ""  # one that has rolls of its own (4.5)
    table_mission: Mission | None = None  # a copy, so that editing the table leaves it alone
    rolls: dict[str, list[int]] = field(default_factory=dict)
    first: int | None = None  # who chose, or was left, to be first (4.5)
    result: Result | None = None
    reporter: int | None = None
    revision: int = 0
    decided_turn: int = 0
    held_before: int = 0
    claimant: int | None = None
    claims: int = 0
    claimed: list[str] = field(default_factory=list)
    countering: Countering | None = None
    attackers: list[int] = field(default_factory=list)  # the people who play (14.3)
    defenders: list[int] = field(default_factory=list)
    stand_in: bool = False  # whether the defenders are not of the defending army (12.8)
    table: int = 0  # its number on the night that it is due, if it has one (12.3)
    offered: bool = False  # whether the attacker has agreed that the defender may attack (12.4)

    @property
    def for_hex(self) -> bool:
        """Whether the hex is at stake. Otherwise the hex is only where the battle is set."""
        return self.kind not in _FOR_NO_HEX

    @property
    def played_for(self) -> str:
        return played_for(self.kind, self.hex)

    @property
    def between_team_mates(self) -> bool:
        return self.attacker == self.defender

    @property
    def players(self) -> list[int]:
        return self.attackers + self.defenders

    @property
    def world(self) -> str:
        return self.hex.rpartition("-")[0]

    @property
    def sides(self) -> tuple[int, int]:
        return self.attacker, self.defender

    @property
    def facts(self) -> BattleFacts:
        """What every event about this battle says."""
        return {
            "attack": self.number,
            "attacker": self.attacker,
            "defender": self.defender,
            "hex": self.hex,
        }

    @property
    def night_facts(self) -> NightFacts:
        """The facts, with the people and the table."""
        return {
            **self.facts,
            "battle": self.kind,
            "attackers": list(self.attackers),
            "defenders": list(self.defenders),
            "stand_in": self.stand_in,
            "table": self.table,
        }

    def keeps_tallies(self, army: int) -> bool:
        """Whether what this side slays counts. In a friendly, and for a stand-in, it does not."""
        stood_in_for = self.stand_in and army == self.defender
        return self.kind is not AttackKind.FRIENDLY and not stood_in_for

    def opponent(self, army: int) -> int:
        return self.defender if army == self.attacker else self.attacker
