"""An attack rolled with dice, keeping every face."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from rulesets.core.allocation import Blow, Target, Volley
from rulesets.core.attack import Attack, Nerve
from rulesets.core.dice import TWO_D6
from rulesets.core.steps import Outcome, Step


@dataclass
class Throw:
    """Dice thrown for one purpose. `needs` is None where they are added up instead."""

    name: str
    needs: int | None = None
    faces: list[int] = field(default_factory=list)

    @property
    def successes(self) -> int:
        return sum(face >= (self.needs or 0) for face in self.faces)


class RolledVolley(NamedTuple):
    name: str
    attacks: int
    throws: list[Throw]
    slain: int


@dataclass
class Rolled:
    volleys: list[RolledVolley]
    slain: int
    wounds: int
    nerve: Nerve | None
    morale: list[Throw]
    morale_failed: bool


def roll(attack: Attack, random: Random) -> Rolled:
    target, state, volleys = attack.target, 0, []
    for volley in attack.volleys:
        before = target.slain[state]
        state, attacks, throws = _roll_volley(volley, target, state, random)
        volleys.append(RolledVolley(volley.name, attacks, throws, target.slain[state] - before))
    slain, wounds = target.slain[state], int(target.lost[state])
    nerve = attack.morale(slain, wounds) if slain < target.models else None
    morale, failed = [], False
    if nerve:
        for name in ("Morale", "Morale, re-rolled")[: 1 + nerve.reroll]:
            score, faces = TWO_D6.roll(random)
            morale.append(Throw(name, None, faces))
            if not (failed := score > nerve.most):
                break
    return Rolled(volleys, slain, wounds, nerve, morale, failed)


def _roll_volley(
    volley: Volley, target: Target, state: int, random: Random
) -> tuple[int, int, list[Throw]]:
    attacks, number, damage = 0, Throw("Attacks"), Throw("Damage")
    for _ in range(volley.models):
        made, faces = volley.attacks.roll(random)
        attacks += made
        number.faces += faces
    ranks = [volley]
    while behind := ranks[-1].behind:
        ranks.append(behind)
    steps = [each for rank in ranks for each in _in_order(rank.attack, rank.on_foot)]
    throws = {(each.name, each.needs): Throw(each.name, each.needs) for each in steps}
    for _ in range(attacks):
        for rank in ranks:
            slain = target.slain[state]
            on_foot = target.mount_wounds and target.mount_lost[state] == target.mount_wounds
            outcome = rank.on_foot if on_foot else rank.attack
            while isinstance(outcome, Step):
                face = random.randint(1, 6)
                throws[outcome.name, outcome.needs].faces.append(face)
                outcome = outcome.faces[face - 1]
            if outcome and state < target.size - 1:
                amount, faces = outcome.amount.roll(random)
                damage.faces += faces
                state = int(target.after(Blow(amount, outcome.mortal, outcome.to_mount))[state])
            if target.slain[state] == slain:
                break
    return state, attacks, [each for each in (number, *throws.values(), damage) if each.faces]


def _in_order(*attacks: Outcome) -> list[Step]:
    """The attacks' steps, sorted so that each comes before every step that can follow it."""
    seen: set[Step] = set()
    finished: list[Step] = []

    def visit(outcome: Outcome) -> None:
        if isinstance(outcome, Step) and outcome not in seen:
            seen.add(outcome)
            for following in reversed(outcome.faces):
                visit(following)
            finished.append(outcome)

    for attack in attacks:
        visit(attack)
    return finished[::-1]
