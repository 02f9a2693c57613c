"""A campaign in play: everything that the rules read and change."""

from dataclasses import dataclass, field
from enum import StrEnum

from campaign.engine.events import Event
from campaign.engine.refused import Refused

from .army import Army, Status
from .attack import Attack, Mission, Played
from .board import Artifact, Board, Hex
from .loan import Loan
from .nights import Bye, Meeting, OpenChallenge, Person
from .settings import Settings
from .terms import Terms
from .uses import Uses


class Phase(StrEnum):
    """The phases that other rules ask about. Each step of an appraisal names its own."""

    SETUP = "setup"
    SHEETS = "sheets"
    ORDER = "order"
    DEPLOYMENT = "deployment"
    LATE_DEPLOYMENT = "late-deployment"
    TURN = "turn"
    ENDED = "ended"


class PaceName(StrEnum):
    TURNS = "turns"
    SHEETS = "sheets"  # by turns, with order sheets
    NIGHTS = "nights"  # always with order sheets


_OUTSIDE_APPRAISALS = frozenset(Phase) - {Phase.SHEETS, Phase.ORDER}


def in_appraisal(phase: str, appraisals_begun: int) -> bool:
    """Sheets and the turn order come in each appraisal, but also once before deployment."""
    return appraisals_begun > 0 and phase not in _OUTSIDE_APPRAISALS


@dataclass(slots=True)
class Game:
    board: Board
    armies: dict[int, Army]
    settings: Settings = field(default_factory=Settings)
    artifacts: dict[int, Artifact] = field(default_factory=dict)
    missions: tuple[Mission, ...] = ()
    people: dict[int, Person] = field(default_factory=dict)
    pace: PaceName = PaceName.TURNS  # in force: it follows the settings only between turns
    phase: str = Phase.SETUP
    turn: int = 0
    appraisal: int = 0
    queue: list[int] = field(default_factory=list)  # who has yet to act in this step
    rolled: int = 0  # how many armies at the front of the queue have had their dice
    reconsolidating: bool = False  # whether the step has reached its wiped-out rolls (9.1)
    final_turn: int | None = None  # as called by the GM (9.2)
    closing: bool = False  # whether the night is being closed (12.7)
    byes: list[Bye] = field(default_factory=list)
    challenges: list[OpenChallenge] = field(default_factory=list)
    attacks: dict[int, Attack] = field(default_factory=dict)  # the open ones
    loans: dict[int, Loan] = field(default_factory=dict)  # likewise
    past_attacks: dict[int, Attack] = field(default_factory=dict)  # only those at hand
    past_loans: dict[int, Loan] = field(default_factory=dict)
    meetings: list[Meeting] = field(default_factory=list)  # by nights, the other resolved battles
    played: list[Played] = field(default_factory=list)  # by points, the same battles' results
    last_attack: int = 0
    last_loan: int = 0
    events: list[Event] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    @property
    def terms(self) -> Terms:
        return self.board.terms

    @property
    def uses(self) -> Uses:
        """As far as the factions that have an army go."""
        factions = [army.faction for army in self.armies.values()]
        return Uses(self.settings, self.board.tiles.values(), factions)

    @property
    def order(self) -> list[Army]:
        """The armies still in, in turn order."""
        playing = [p for p in self.armies.values() if p.status is Status.PLAYING]
        return sorted(playing, key=lambda p: (p.position is None, p.position or 0, p.number))

    @property
    def in_appraisal(self) -> bool:
        return in_appraisal(self.phase, self.appraisal)

    @property
    def by_nights_now(self) -> bool:
        return self.pace == PaceName.NIGHTS

    @property
    def sheets_now(self) -> bool:
        return self.pace != PaceName.TURNS

    @property
    def wanted_pace(self) -> PaceName:
        if self.settings.by_nights:
            return PaceName.NIGHTS
        return PaceName.SHEETS if self.settings.order_sheets else PaceName.TURNS

    @property
    def turn_for_games(self) -> int:
        """By nights, a game that is played during an appraisal counts for the next turn."""
        return self.turn + (self.by_nights_now and self.in_appraisal)

    @property
    def yet_to_declare(self) -> list[int]:
        """The armies whose attack in this turn is still to come."""
        return self.queue if self.phase == Phase.TURN and not self.reconsolidating else []

    @property
    def last_turn(self) -> int | None:
        return self.settings.ends_after(self.final_turn)

    @property
    def is_last_turn(self) -> bool:
        return self.settings.is_last_turn(self.turn, self.final_turn)

    @property
    def appraisal_follows(self) -> bool:
        return self.turn % self.settings.appraisal_every == 0 or self.is_last_turn

    @property
    def locked(self) -> set[str]:
        """Hexes that cannot be attacked while a battle is pending (rule 3.4)."""
        locked = set()
        for attack in self.attacks.values():
            if attack.for_hex:
                locked.add(attack.hex)
                if attack.origin:
                    locked.add(attack.origin)
        return locked

    def start_step(self, phase: str, armies: list[Army]) -> None:
        self.phase = phase
        self.queue = [army.number for army in armies]
        self.rolled = 0
        self.reconsolidating = self.closing = False

    def leave_queue(self, army: int) -> None:
        if self.has_rolled(army):
            self.rolled -= 1
        self.queue.remove(army)

    def has_rolled(self, army: int) -> bool:
        return army in self.queue[: self.rolled]

    def hex(self, id: str) -> Hex:
        if id not in self.board.hexes:
            raise Refused("no-such-hex", f"There is no hex {id} on this map.", "1.2")
        return self.board.hexes[id]

    def army(self, number: int) -> Army:
        if number not in self.armies:
            raise Refused("no-such-army", f"There is no army {number} in this campaign.", "2.1")
        return self.armies[number]

    def playing(self, number: int) -> Army:
        army = self.army(number)
        if army.status is not Status.PLAYING:
            raise Refused("army-not-in-play", f"{army.name} is not in play.", "9.4")
        return army

    def person(self, number: int) -> Person:
        if number not in self.people:
            raise Refused("no-such-person", "That person is not in any army.", "14.1")
        return self.people[number]

    def team(self, army: int) -> list[int]:
        """The numbers of the people who play the army."""
        return [person.number for person in self.people.values() if person.army == army]

    def hexes_of(self, army: int, world: str | None = None) -> list[Hex]:
        hexes = self.board.worlds[world].hexes if world else self.board.hexes.values()
        return [hex for hex in hexes if hex.owner == army]

    def confirmed(self, hex: Hex) -> bool:
        """Whether the owner has beaten off enough attacks for confirmed control (rule 6.2)."""
        return hex.owner is not None and hex.held >= self.settings.confirmed_at
