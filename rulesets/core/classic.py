"""The base-game charts and fields that several rule sets share."""

from collections.abc import Collection

from rulesets.core import fields, limits
from rulesets.core.attack import Morale, Nerve
from rulesets.core.reference import Section
from rulesets.core.steps import Modifiers, Outcome, applying, explain, on, step, total

NAME = fields.text("name", "Name", hint="optional")
MODELS = fields.number("models", "Models", 1, limits.MODELS, 1)
ATTACKS = fields.dice("attacks", "Attacks", limits.ATTACKS, hint="1 or D6")
DAMAGE = fields.dice("damage", "Damage", limits.DAMAGE, hint="1 or D3")
SKILL = fields.number("skill", "BS or WS", 1, 10, 3)
STRENGTH = fields.strength("strength", "Strength")
USER_STRENGTH = fields.number("user_strength", "Wielder's S", 1, 20, None, hint="if needed")
TOUGHNESS = fields.number("toughness", "Toughness", 1, 40)
WOUNDS = fields.number("wounds", "Wounds", 1, limits.WOUNDS, 1)
SAVE = fields.save("save", "Save")
INVULNERABLE = fields.save("invulnerable", "Invulnerable")
WEAPON_SKILL = fields.number("weapon_skill", "WS", 0, 10, 3)
LEADERSHIP = fields.number("leadership", "Leadership", 1, 12, 7)
COVER = {"light-cover": "Light cover", "heavy-cover": "Heavy cover"}


def wound_needs(strength: int, toughness: int) -> int:
    lead = strength - toughness
    return 7 if lead < -3 else min(max(4 - lead, 2), 6)


def melee_needs(own: int, enemy: int) -> int:
    return 3 if own > enemy else 5 if enemy > 2 * own else 4


def cover(situation: Collection[str]) -> Modifiers:
    if "heavy-cover" in situation:
        return [(-2, "heavy cover")]
    return applying(("light-cover" in situation, -1, "light cover"))


def shooting(
    skill: int, modifiers: Modifiers, hit: Outcome, reroll: str | None = None
) -> tuple[Outcome, str]:
    needs, then = 7 - skill - total(modifiers), None
    if 7 <= needs <= 9:
        needs, then = 6, needs - 3
    reason = explain(on("Hits", needs, then, reroll), f"BS {skill}", modifiers)
    return step("To hit", needs, hit, then=then, reroll=reroll), reason


def melee(own: int, enemy: int, hit: Outcome, reroll: str | None = None) -> tuple[Outcome, str]:
    needs = melee_needs(own, enemy)
    reason = explain(on("Hits", needs, reroll=reroll), f"WS {own} against WS {enemy}")
    return step("To hit", needs, hit, reroll=reroll), reason


def wounding(
    strength: int, toughness: int, wound: Outcome, reroll: str | None = None, name: str = "To wound"
) -> tuple[Outcome, str]:
    needs = wound_needs(strength, toughness)
    reason = explain(on("Wounds", needs, reroll=reroll), f"S{strength} against T{toughness}")
    return step(name, needs, wound, reroll=reroll), reason


def save_text(save: int) -> str:
    return f"{save}+" if save < fields.NO_ROLL else "none"


def armour_text(save: int) -> str:
    return f"armour {save}+" if save < fields.NO_ROLL else "no armour"


def quarter_lost(models: int, leadership: int) -> Morale:
    nerve = Nerve(leadership)
    return lambda slain, _: nerve if slain * 4 >= models else None


def any_loss(nerve: Nerve) -> Morale:
    return lambda slain, _: nerve if slain else None


def never(slain: int, wounds: int) -> None:
    """The morale of a unit that takes no test."""


def charts() -> list[Section]:
    scores = range(1, 11)

    def cell(needs: int) -> str:
        return f"{needs}+" if needs < 7 else "–"

    return [
        Section(
            "To wound",
            columns=["S \\ T", *map(str, scores)],
            rows=[[f"S{s}", *(cell(wound_needs(s, t)) for t in scores)] for s in scores],
        ),
        Section(
            "To hit in melee",
            columns=["Own \\ enemy WS", *map(str, scores)],
            rows=[[f"WS{a}", *(cell(melee_needs(a, b)) for b in scores)] for a in scores],
        ),
    ]
