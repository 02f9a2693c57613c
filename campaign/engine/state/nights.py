"""What club nights and teams add to the state of play (sections 12 and 14)."""

from dataclasses import dataclass

from .attack import AttackKind

MAX_A_SIDE = 3
MAX_NIGHTS = 100


@dataclass(frozen=True, slots=True)
class Person:
    """A player, by their number in the campaign. Who is in which team is set-up, not state."""

    number: int
    name: str
    army: int


@dataclass(slots=True)
class Bye:
    person: int
    army: int
    turn: int
    hex: str | None = None  # picked for when the turn closes: None until then, and "" if declined


@dataclass(frozen=True, slots=True)
class OpenChallenge:
    number: int
    attacker: int
    defender: int
    attackers: tuple[int, ...]
    defenders: tuple[int, ...]
    hex: str
    asked: int  # the army that answers: the defender's, or a stand-in's own


@dataclass(frozen=True, slots=True)
class Meeting:
    """As much of a finished battle as the pairing needs. Its fields are named as an Attack's."""

    number: int
    kind: AttackKind
    attacker: int
    defender: int
    attackers: list[int]
    defenders: list[int]
    stand_in: bool
    table: int
    due_turn: int
