"""An attack on one unit, and its exact odds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulesets.core import limits
from rulesets.core.allocation import Target, Volley
from rulesets.core.chance import Chances, at_least, mean, two_d6_at_most
from rulesets.core.errors import BadInput
from rulesets.core.work import announce_heavy


class Nerve(NamedTuple):
    """A morale test, passed when 2D6 come to `most` or less."""

    most: int
    reroll: bool = False

    @property
    def failure(self) -> float:
        once = 1 - two_d6_at_most(self.most)
        return once * once if self.reroll else once


# Given the models slain and the wounds lost, returns the test that the survivors must take, if any.
Morale = Callable[[int, int], Nerve | None]


@dataclass
class Attack:
    """An attack, ready to be worked out or rolled. `risks` are tests to report besides morale."""

    volleys: list[Volley]
    target: Target
    morale: Morale
    morale_steps: list[str]
    risks: dict[str, Morale] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.attacks = sum([volley.models * volley.attacks.highest for volley in self.volleys])
        if self.attacks > limits.ATTACKS:
            cause = f"can make {self.attacks:,} attacks; the limit is {limits.ATTACKS:,}"
            raise BadInput("weapons", cause)

    def odds(self) -> "Odds":
        target = self.target
        if self.attacks * target.size > limits.LIGHT_ATTACK:
            announce_heavy()
        chances = target.unharmed()
        for volley in self.volleys:
            chances = target.suffer(chances, volley)
        return Odds(self, chances, target.slain_chances(chances))


@dataclass
class Odds:
    """`slain[n]` is the chance of exactly n models slain. The rest is worked out when asked for."""

    attack: Attack
    _states: Chances
    slain: Chances

    @property
    def mean_wounds(self) -> float:
        return float(self._states @ self.attack.target.lost)

    @property
    def morale_failure(self) -> float:
        return self._failure(self.attack.morale)

    @property
    def risks(self) -> dict[str, float]:
        return {name: self._failure(risk) for name, risk in self.attack.risks.items()}

    def _failure(self, morale: Morale) -> float:
        target = self.attack.target
        tests = map(morale, target.slain, target.lost.tolist())
        survived = zip(tests, self._states[:-1].tolist(), strict=False)
        return float(sum(nerve.failure * chance for nerve, chance in survived if nerve))

    @property
    def steps(self) -> list[tuple[str, list[str]]]:
        weapons = [(volley.name, volley.steps) for volley in self.attack.volleys]
        return [*weapons, ("Morale", self.attack.morale_steps)]

    @property
    def at_least(self) -> Chances:
        return at_least(self.slain)

    @property
    def mean(self) -> float:
        return mean(self.slain)

    @property
    def wipe_out(self) -> float:
        return float(self.slain[-1])

    def as_data(self) -> dict[str, Any]:
        return {
            "slain": self.slain.tolist(),
            "at_least": self.at_least.tolist(),
            "mean": self.mean,
            "mean_wounds": self.mean_wounds,
            "wipe_out": self.wipe_out,
            "morale_failure": self.morale_failure,
            "risks": self.risks,
            "steps": [{"name": name, "lines": lines} for name, lines in self.steps],
        }


def checked_target(
    place: str,
    models: int,
    wounds: int,
    leader_wounds: int | None = None,
    mount_wounds: int = 0,
    most: int = limits.WOUNDS,
    when: str = "",
) -> Target:
    """Build the target, or refuse a unit with over `most` wounds. `when` ends that refusal."""
    size = ((models - 1) * wounds + (leader_wounds or wounds)) * (mount_wounds + 1)
    if size > most:
        cause = f"come to {size:,} in the unit"
        if mount_wounds:
            cause += f" (a rider's count {mount_wounds + 1} times on this mount)"
        raise BadInput(f"{place}.wounds", f"{cause}; the limit is {most:,}{when}")
    return Target(models, wounds, leader_wounds, mount_wounds)
