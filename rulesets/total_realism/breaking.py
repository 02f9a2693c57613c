"""Who wins a round of combat, and the loser's break test."""

import numpy as np

from rulesets.core.allocation import States
from rulesets.core.chance import Chances, two_d6_at_most
from rulesets.core.fields import Values

_FAILS = np.array([1 - two_d6_at_most(most) for most in range(13)])


def breaks(leadership: int, lost_by: States | int) -> Chances:
    """The chance that a side flees. A side that did not lose takes no test."""
    return np.where(lost_by > 0, _FAILS[np.clip(leadership - lost_by, 0, 12)], 0.0)


def head_start(sides: list[Values]) -> int:
    return int(sides[0]["combat_bonus"] - sides[1]["combat_bonus"])


def either_breaks(sides: list[Values], lead: States) -> tuple[Chances, Chances]:
    margin = lead + head_start(sides)
    return breaks(sides[0]["leadership"], -margin), breaks(sides[1]["leadership"], margin)


def steps(sides: list[Values]) -> tuple[str, list[str]]:
    return "Break tests", [
        f"{side['name']}: the score is the wounds dealt + {side['combat_bonus']}. After a lost "
        f"round, the test is on Ld {side['leadership']} less the difference"
        for side in sides
    ]
