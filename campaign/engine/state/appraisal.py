"""An army's part in a tactical appraisal (section 7)."""

from dataclasses import dataclass, field

from .factions import Aim


@dataclass(frozen=True, slots=True)
class TakeoverRoll:
    world: str
    dice: tuple[int, ...]
    bonus: int
    claims: int


@dataclass(slots=True)
class AppraisalPart:
    """What an army has used in an appraisal, and what it may still do."""

    may_fortify: bool = False
    may_storm: bool = False
    takeovers: list[TakeoverRoll] = field(default_factory=list)
    moves: int = 0  # spaceport moves left
    webway_moves: int = 0  # webway moves left
    barge_used: bool = False
    confirmed_attacked: list[str] = field(default_factory=list)  # each only once (rule 6.2)
    failstates_fought: list[Aim] = field(default_factory=list)
