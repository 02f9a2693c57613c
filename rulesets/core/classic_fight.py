"""The classic melee: blows in order of Initiative, and a morale test for the loser of a round."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from rulesets.core import classic, fields
from rulesets.core.allocation import States, Target, Volley
from rulesets.core.attack import Nerve
from rulesets.core.chance import Chances
from rulesets.core.exchange import Strike, only
from rulesets.core.fields import Field, Values
from rulesets.core.fight import (
    CHARGER,
    ROUNDS,
    Breaks,
    FightOdds,
    Getaway,
    Round,
    charger_of,
    check_attacks,
    fight,
    fighting_unit,
    models_of,
)

INITIATIVE = fields.number("initiative", "Initiative", 1, 10, 3)
STATS = [
    classic.NAME,
    classic.WEAPON_SKILL,
    classic.TOUGHNESS,
    classic.WOUNDS,
    INITIATIVE,
    classic.LEADERSHIP,
]
STRIKES_LAST = {"strikes-last": "Strikes last"}
OPTIONS = [
    CHARGER,
    fields.number("charge_attacks", "Extra attacks for charging", 0, 3, 1),
    fields.choice(
        "morale",
        "The loser of a round",
        {"tested": "Tests morale", "ignored": "Always fights on"},
        "tested",
    ),
    ROUNDS,
]
LEAVES_OUT = (
    "Penalties to morale tests, pursuit and rallying: a side that fails a test has lost.",
    "Reach: every model fights. Models are lost in the order that their weapons are listed.",
    "Characters whose WS, Initiative, Toughness or Wounds differ from their unit's.",
    "Vehicle armour, and the move into contact.",
)
_LAST = 0  # slower than any Initiative


def some_of(profile: Sequence[Field], *keys: str) -> list[Field]:
    return [field for field in profile if field.key in keys]


def defaults(profile: Sequence[Field]) -> Values:
    """Values for the fields of an attack that a fight does not ask for."""
    return {field.key: field.default for field in profile}


@dataclass
class ClassicFight:
    """`volley` gives the blows of one weapon at a side."""

    sides: list[Values]
    options: Values
    volley: Callable[[Values, Values], Volley]

    def __post_init__(self) -> None:
        for side in self.sides:
            check_attacks(side["weapons"])
        self.units: list[Target] = [
            fighting_unit(index, models_of(side["weapons"]), side["wounds"])
            for index, side in enumerate(self.sides)
        ]
        self.charger = charger_of(self.options)
        # Each side's Initiative in the first round, and anything more to say about that round.
        self.opening: list[int] = [side["initiative"] for side in self.sides]
        self.notes: list[tuple[str, list[str]]] = []

    def odds(
        self, leaves_out: Sequence[str], lose_a_tie: float = 0, getaway: Getaway | None = None
    ) -> FightOdds:
        """`lose_a_tie` is each side's chance of being the loser when the wounds are equal."""
        blows = [self._blows(side, side == self.charger) for side in (0, 1)]
        first, first_order = self._order(blows, self.opening)
        later, later_order = self._order(
            [self._blows(side, False) for side in (0, 1)],
            [side["initiative"] for side in self.sides],
        )
        steps = [*self.notes, ("Order in round 1", first_order)]
        if later_order != first_order:
            steps.append(("Order in later rounds", later_order))
        else:
            steps[-1] = ("Order in every round", first_order)
        for side, volleys in zip(self.sides, blows, strict=True):
            steps += [(f"{side['name']}: {each.name}, in round 1", each.steps) for each in volleys]
        breaks = None
        if self.options["morale"] == "tested":
            breaks, lines = self._breaks(lose_a_tie)
            steps.append(("Morale", lines))
        rounds, left_out = self.options["rounds"], [*leaves_out, *LEAVES_OUT]
        return fight(
            self.units, first, later, rounds, steps, left_out, breaks=breaks, getaway=getaway
        )

    def _blows(self, index: int, charging: bool) -> list[Volley]:
        side, volleys = self.sides[index], []
        more = self.options["charge_attacks"] * charging
        for weapon in side["weapons"]:
            wielded = {"skill": side["weapon_skill"], "attacks": weapon["attacks"].add(more)}
            made = self.volley(weapon | wielded, self.sides[1 - index])
            if more:
                reason = f"{made.attacks} attacks each: {weapon['attacks']}, +{more} for charging"
                made.steps.insert(0, reason)
            volleys.append(made)
        return volleys

    def _order(self, blows: list[list[Volley]], speeds: list[int]) -> tuple[Round, list[str]]:
        turns: dict[int, dict[int, list[Volley]]] = {}
        for index, side in enumerate(self.sides):
            for weapon, made in zip(side["weapons"], blows[index], strict=True):
                speed = _LAST if "strikes-last" in weapon["rules"] else speeds[index]
                turns.setdefault(speed, {}).setdefault(index, []).append(made)
        models = [[made for made in volleys for _ in range(made.models)] for volleys in blows]
        strikes, lines = [], []
        for speed, turn in sorted(turns.items(), reverse=True):
            strikes.append([Strike(n, only(models[n], volleys)) for n, volleys in turn.items()])
            who = " and ".join(self._strikers(n, turn[n], blows[n]) for n in turn)
            when = "last" if speed == _LAST else f"Initiative {speed}"
            lines.append(f"{who}: {when}{', together' if len(turn) > 1 else ''}")
        return strikes, lines

    def _strikers(self, index: int, striking: list[Volley], every: list[Volley]) -> str:
        name: str = self.sides[index]["name"]
        if striking == every:
            return name
        return f"{name} with {', '.join(dict.fromkeys(each.name for each in striking))}"

    def _breaks(self, lose_a_tie: float) -> tuple[Breaks | None, list[str]]:
        lines = ["The side that lost more wounds in a round tests, and loses the fight if it fails"]
        if lose_a_tie:
            lines.append("If the wounds are equal, the loser of a roll-off tests; a tie is a draw")
        failures = []
        for side in self.sides:
            fearless = "fearless" in side["rules"]
            failures.append(0.0 if fearless else Nerve(side["leadership"]).failure)
            test = "always passes" if fearless else f"passes on 2D6 of {side['leadership']} or less"
            lines.append(f"{side['name']}: {test}")

        def breaks(lead: States) -> tuple[Chances, Chances]:
            tied = np.where(lead == 0, lose_a_tie, 0.0)
            return failures[0] * (tied + (lead < 0)), failures[1] * (tied + (lead > 0))

        return breaks if any(failures) else None, lines
