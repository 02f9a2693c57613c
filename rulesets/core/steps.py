"""One attack as a tree of D6 rolls. The odds and the rolled attack both walk the same tree."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from rulesets.core.dice import ONE, Dice, signed_number


@dataclass(slots=True, eq=False)
class Damage:
    """An attack that got through. Only mortal damage carries over to the next model."""

    amount: Dice = ONE
    mortal: bool = False
    to_mount: bool = False
    dazes: bool = False  # a model that survives it strikes last in the next round


@dataclass(slots=True, eq=False)
class Step:
    """A D6 that succeeds on `needs` or more, and what follows each face.

    A face that leads back to its own step is rolled again.
    """

    name: str
    needs: int
    faces: list["Outcome"]


# None is an attack that came to nothing.
Outcome: TypeAlias = Step | Damage | None

ONES, FAILURES = "ones", "failures"
REROLLS = {
    "reroll-hit-ones": "Re-roll 1s to hit",
    "reroll-failed-hits": "Re-roll failed hits",
    "reroll-wound-ones": "Re-roll 1s to wound",
    "reroll-failed-wounds": "Re-roll failed wounds",
}


def reroll_of(rules: Collection[str], roll: str) -> str | None:
    """The better re-roll that `rules` give to a "hit" or "wound" roll."""
    if f"reroll-failed-{roll}s" in rules:
        return FAILURES
    return ONES if f"reroll-{roll}-ones" in rules else None


def step(
    name: str,
    needs: int,
    success: Outcome,
    failure: Outcome = None,
    *,
    six: Outcome = None,
    then: int | None = None,
    reroll: str | None = None,
) -> Outcome:
    """A roll of `needs` or more after modifiers, on which a natural 1 fails.

    `six` replaces `success` on a natural 6. `then` is a second die that must also succeed.
    """
    if needs > 6:
        return failure
    needs = max(needs, 2)
    again = None
    if reroll:
        again = step(f"{name}, re-rolled", needs, success, failure, six=six, then=then)
        failure = again if reroll == FAILURES else failure
    if then:
        success = step(f"{name}, second die", then, success, failure)
    faces = [failure] * (needs - 1) + [success] * (7 - needs)
    faces[0], faces[5] = again or failure, six or success
    return Step(name, needs, faces)


def saving(needs: int, failure: Outcome, name: str = "Save") -> Outcome:
    return step(name, needs, None, failure)


def damage_chances(outcome: Outcome) -> dict[Damage, float]:
    """The chance of reaching each damage in the tree."""
    if not isinstance(outcome, Step):
        return {outcome: 1.0} if outcome else {}
    faces = outcome.faces
    counted = 6 - faces.count(outcome)
    chances: dict[Damage, float] = {}
    for following in dict.fromkeys(faces):
        if following is not None and following is not outcome:
            share = faces.count(following) / counted
            for damage, chance in damage_chances(following).items():
                chances[damage] = chances.get(damage, 0.0) + share * chance
    return chances


Modifiers = list[tuple[int, str]]


def applying(*modifiers: tuple[object, int, str]) -> Modifiers:
    """The modifiers that apply. Each is given as (condition, amount, reason)."""
    return [(amount, reason) for condition, amount, reason in modifiers if condition and amount]


def total(modifiers: Modifiers) -> int:
    return sum([amount for amount, _ in modifiers])


def explain(result: str, start: str, modifiers: Iterable[tuple[int, str]] = ()) -> str:
    """A roll and its modifiers in words, such as "Hits on 4+: BS 3+, −1 for cover"."""
    reasons = [f"{signed_number(amount)} for {reason}" for amount, reason in modifiers]
    return f"{result}: {', '.join([start, *reasons])}"


def on(verb: str, needs: int, then: int | None = None, reroll: str | None = None) -> str:
    """A roll and its re-roll in words, such as "Hits on 4+, re-rolling 1s"."""
    if needs > 6:
        return f"Never {verb.lower()}"
    text = f"{verb} on {max(needs, 2)}+" + (f" and then {then}+" if then else "")
    return text + {None: "", ONES: ", re-rolling 1s", FAILURES: ", re-rolling failures"}[reroll]
