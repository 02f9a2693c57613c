"""Look out, sir: Thousand Sons take the hits on their sorcerer, for as long as any are left.

The guards are counted as a mount's wounds are, with one wound each.
"""

from dataclasses import replace

from rulesets.core import fields, limits
from rulesets.core.dice import Dice
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.steps import Damage, Outcome, Step, step

FIELDS = [
    fields.number("guards", "Sorcerer's guards", 0, 30, 0),
    fields.number("look_out", "Look out, sir on", 2, 6, 4),
    fields.number("guard_toughness", "Guards' T", 1, 40, None, hint="the same"),
    replace(fields.save("guard_save", "Guards' save", hint="the same"), default=None),
]


def check(target: Values) -> None:
    guards = target["guards"]
    if guards and target["models"] > 1:
        raise BadInput("target.guards", "protect one sorcerer, so the target must be one model")
    if guards and target["wounds"] > (most := limits.WOUNDS // (guards + 1)):
        raise BadInput("target.wounds", f"can be {most} at most, with {guards} guards")


def guard(sorcerer: Values) -> Values:
    return sorcerer | {
        key: sorcerer[f"guard_{key}"] or sorcerer[key] for key in ("toughness", "save")
    }


def harm(damage: Dice) -> Damage:
    """A failed save slays one guard, whatever the damage, unless the weapon does none."""
    return Damage(Dice(min(damage.highest, 1)), to_mount=True)


def rolled(
    sorcerer: Values, hit: Outcome, on_a_guard: Outcome, reasons: list[str]
) -> tuple[Outcome, list[str]]:
    """The roll that decides who takes a hit, and the steps in words."""
    _name_for_a_guard(on_a_guard)
    lines = [
        f"Look out, sir: on {sorcerer['look_out']}+ a guard takes the hit, until all"
        f" {sorcerer['guards']} are slain. The odds count only the sorcerer",
        *(f"On a guard: {reason[0].lower()}{reason[1:]}" for reason in reasons),
    ]
    return step("Look out, sir", sorcerer["look_out"], on_a_guard, hit), lines


def _name_for_a_guard(outcome: Outcome) -> None:
    """Keep the guards' dice apart from the sorcerer's when the attack is rolled."""
    if isinstance(outcome, Step) and not outcome.name.endswith(", on a guard"):
        outcome.name += ", on a guard"
        for face in outcome.faces:
            _name_for_a_guard(face)
