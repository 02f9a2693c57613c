"""What a battle came to (section 5)."""

from dataclasses import dataclass
from enum import StrEnum

from .factions import Role, Species
from .settings import Settings


class Grade(StrEnum):
    """From the attacker's side, best first."""

    SLAUGHTER = "slaughter"
    MAJOR = "major"
    MINOR = "minor"
    DRAW = "draw"
    MINOR_DEFEAT = "minor-defeat"
    MAJOR_DEFEAT = "major-defeat"
    SLAUGHTERED = "slaughtered"

    @property
    def level(self) -> int:
        """3 down to -3: above 0 the attacker won."""
        return _LEVELS[self]

    @property
    def label(self) -> str:
        """From the winner's side."""
        return ("draw", "minor victory", "major victory", "total slaughter")[abs(self.level)]


_LEVELS = {grade: 3 - n for n, grade in enumerate(Grade)}
_GRADES = {level: grade for grade, level in _LEVELS.items()}


def grade_of(margin: int, settings: Settings) -> Grade:
    size = abs(margin)
    level = (
        (size >= settings.minor_margin)
        + (size >= settings.major_margin)
        + (size >= settings.slaughter_margin)
    )
    return _GRADES[level if margin > 0 else -level]


@dataclass(frozen=True, slots=True)
class Slain:
    species: Species
    role: Role
    count: int


@dataclass(frozen=True, slots=True)
class Kills:
    """What one side adds to its tallies (8.9)."""

    slain: tuple[Slain, ...] = ()
    lord: str = ""
    hqs: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    """Give a score (attacker, defender) or a grade. A score decides the grade."""

    grade: Grade = Grade.DRAW
    score: tuple[int, int] | None = None
    forfeit: bool = False
    attacker_kills: Kills = Kills()
    defender_kills: Kills = Kills()

    def mirrored(self) -> "Result":
        """The same result with the sides changed over."""
        score = self.score and (self.score[1], self.score[0])
        grade = _GRADES[-self.grade.level]
        return Result(grade, score, self.forfeit, self.defender_kills, self.attacker_kills)
