"""A tactical appraisal, and each army's part in it (section 7)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TakeoverRoll:
    world: str
    dice: tuple[int, ...]
    bonus: int
    claims: int
