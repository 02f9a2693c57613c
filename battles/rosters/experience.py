"""The 30 events that earn XP, and which of them a unit earned in one battle (10.2)."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum


class Group(StrEnum):
    STRENGTH = "Strength at the start"
    SURVIVAL = "Survival"
    RESULT = "The result"
    FIGHTING = "Fighting"
    GROUND = "Objectives"
    TROPHIES = "Trophies"
    HOLD = "Morale"


WORKED_OUT = (Group.STRENGTH, Group.SURVIVAL, Group.RESULT)
BEST_ONLY = (Group.STRENGTH, Group.SURVIVAL, Group.HOLD)


@dataclass(frozen=True)
class Event:
    slug: str  # stored, so it never changes
    name: str
    xp: int
    text: str
    group: Group


_EVENTS = {
    Group.STRENGTH: (
        ("ready", "Battlefield Ready", 1, "Took the field at full strength"),
        ("under-strength", "Under Strength", 2, "Took the field with half its models or more"),
        ("critical", "Critical Strength", 3, "Took the field with fewer than half"),
        ("desperate-times", "Desperate Times", 4, "Took the field with its last model"),
    ),
    Group.SURVIVAL: (
        (
            "pyrrhic",
            "Pyrrhic Victory or Defeat",
            1,
            "Lasted the game, but lost more than half its models",
        ),
        (
            "noble",
            "Noble Victory or Defeat",
            2,
            "Lasted the game, and lost half its models or fewer",
        ),
        ("resplendent", "Resplendent Victory or Defeat", 3, "Lasted the game without a loss"),
        ("desperate-measures", "Desperate Measures", 4, "Lasted the game with its last model"),
    ),
    Group.RESULT: (("victory", "Victory", 2, "Fought for the side that won"),),
    Group.FIGHTING: (
        ("target-down", "Target Down", 1, "Shot a model dead"),
        ("repel", "Repel Enemies", 1, "Received a charge"),
        ("cqc", "CQC", 1, "Fought hand to hand"),
        ("get-close", "Get Close", 2, "Charged home"),
        ("get-dirty", "Get Dirty", 2, "Slew a model hand to hand"),
        ("target-retreating", "Target Retreating", 4, "Broke a unit's morale by shooting"),
        ("push-back", "Push ’em Back", 4, "Broke a unit's morale hand to hand"),
        ("target-eliminated", "Target Eliminated", 5, "Finished a unit off by shooting"),
        ("no-quarter", "No Quarter", 5, "Finished a unit off hand to hand"),
    ),
    Group.GROUND: (
        ("camping", "Camping", 1, "Held an objective for a whole turn, unchallenged"),
        ("secured", "Objective Secured", 2, "Took an objective that nobody contested"),
        ("cleared", "Objective Cleared", 3, "Drove off or destroyed the enemy on an objective"),
    ),
    Group.TROPHIES: (
        ("fly-swatter", "Fly Swatter", 2, "Brought down a Flyer"),
        ("head-taker", "Head Taker", 2, "Slew an enemy leader"),
        ("castle-crasher", "Castle Crasher", 3, "Wrecked a Fortification"),
        ("name-breaker", "Name Breaker", 3, "Slew the Warlord"),
        ("lord-slayer", "Lord Slayer", 5, "Brought down a Lord of War"),
    ),
    Group.HOLD: (
        ("hold-1", "Hold!", 2, "Kept its nerve in a morale test"),
        ("hold-2", "Hold!!", 3, "Passed a morale test on its own Leadership"),
        ("hold-3", "Hold!!!", 4, "Passed a morale test on its own lowered Leadership"),
        ("hold-4", "Hold!!!!", 5, "Passed a morale test when down to its last model"),
    ),
}
EVENTS = {row[0]: Event(*row, group) for group, rows in _EVENTS.items() for row in rows}
_NOT_FOR_ONE_MODEL = ("desperate-times", "desperate-measures", "hold-4")


def tickable(full_strength: int) -> list[Event]:
    """The events that a player may tick for a unit of this full strength."""
    return [event for event in _open_to(full_strength) if event.group not in WORKED_OUT]


def _open_to(full_strength: int) -> list[Event]:
    return [e for e in EVENTS.values() if full_strength > 1 or e.slug not in _NOT_FOR_ONE_MODEL]


def earned(
    full_strength: int,
    fielded: int,
    left: int | None,
    *,
    fled: bool,
    won: bool,
    ticked: Collection[str],
) -> list[Event]:
    """The events that a unit earned in a battle. `left` is None until losses are entered."""
    fits = {
        "ready": fielded == full_strength,
        "under-strength": full_strength <= 2 * fielded < 2 * full_strength,
        "critical": 2 * fielded < full_strength,
        "desperate-times": fielded == 1,
        "victory": won,
    }
    if left and not fled:
        fits |= {
            "pyrrhic": 2 * left < fielded,
            "noble": 2 * left >= fielded,
            "resplendent": left == fielded,
            "desperate-measures": left == 1,
        }
    found = [
        event
        for event in _open_to(full_strength)
        if (fits.get(event.slug) if event.group in WORKED_OUT else event.slug in ticked)
    ]
    best = {event.group: event for event in sorted(found, key=lambda event: event.xp)}
    return [event for event in found if event.group not in BEST_ONLY or event is best[event.group]]
