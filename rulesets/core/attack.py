"""An attack on one unit, and its exact odds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulesets.core import limits
from rulesets.core.allocation import Target, Volley
from rulesets.core.chance import Chances, at_least, mean, two_d6_at_most
from rulesets.core.errors import BadInput


class Nerve(NamedTuple):
    """A test that is passed on 2D6 of `most` or less. Below 2 it always fails."""

    most: int
    reroll: bool = False

    @property
    def failure(self) -> float:
        once = 1 - two_d6_at_most(self.most)
        return once * once if self.reroll else once


# From the models slain and the wounds lost, to the test that the survivors must take, if any.
Morale = Callable[[int, int], Nerve | None]


@dataclass
class Attack:
    """What a rule set makes of a question. `risks` are further tests worth reporting."""

    volleys: list[Volley]
    target: Target
    morale: Morale
    morale_steps: list[str]
    risks: dict[str, Morale] = field(default_factory=dict)

    def __post_init__(self) -> None:
        attacks = sum([volley.models * volley.attacks.highest for volley in self.volleys])
        if attacks > limits.ATTACKS:
            cause = f"can make {attacks:,} attacks; the limit is {limits.ATTACKS:,}"
            raise BadInput("weapons", cause)

    def odds(self) -> "Odds":
        target = self.target
        chances = target.unharmed()
        for volley in self.volleys:
            chances = target.suffer(chances, volley)
        survived = list(
            zip(target.slain.tolist(), target.lost.tolist(), chances[:-1].tolist(), strict=False)
        )

        def failure(morale: Morale) -> float:
            tests = ((morale(slain, lost), chance) for slain, lost, chance in survived if chance)
            return sum([nerve.failure * chance for nerve, chance in tests if nerve], 0.0)

        return Odds(
            slain=target.slain_chances(chances),
            mean_wounds=float(chances @ target.lost),
            morale_failure=failure(self.morale),
            risks={name: failure(risk) for name, risk in self.risks.items()},
            steps=[(volley.name, volley.steps) for volley in self.volleys]
            + [("Morale", self.morale_steps)],
        )


@dataclass(frozen=True)
class Odds:
    slain: Chances
    mean_wounds: float
    morale_failure: float
    risks: dict[str, float]
    steps: list[tuple[str, list[str]]]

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
            "steps": [{"name": name, "steps": steps} for name, steps in self.steps],
        }


def checked_target(
    place: str, models: int, wounds: int, leader_wounds: int | None = None, mount_wounds: int = 0
) -> Target:
    size = ((models - 1) * wounds + (leader_wounds or wounds)) * (mount_wounds + 1)
    if size > limits.WOUNDS:
        raise BadInput(f"{place}.wounds", too_many_wounds(size, mount_wounds, limits.WOUNDS))
    return Target(models, wounds, leader_wounds, mount_wounds)


def too_many_wounds(size: int, mount_wounds: int, limit: int) -> str:
    counting = f" (a rider's count {mount_wounds + 1} times on this mount)" if mount_wounds else ""
    return f"come to {size:,} in the unit{counting}; the limit is {limit:,}"
