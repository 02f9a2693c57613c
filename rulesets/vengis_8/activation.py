"""The order in which two lists of units act, by Leadership."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from rulesets.core import fields
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.ruleset import QuickTest, Result

MOST_UNITS = 100
Listed = tuple[str, int | None]


def activation_order(
    first: Sequence[Listed], second: Sequence[Listed], alternate: bool
) -> list[tuple[int, str]]:
    """Each unit's player (1 or 2) and name. Units are given as (name, Leadership or None)."""

    def ranks(player: int, units: Sequence[Listed]) -> list[list[tuple[int, str]]]:
        led = sorted((unit for unit in units if unit[1]), key=lambda unit: -(unit[1] or 0))
        return [[(player, name) for name, _ in tied] for _, tied in groupby(led, lambda u: u[1])]

    one, two = ranks(1, first), ranks(2, second)
    last_one = [(1, name) for name, leadership in first if not leadership]
    last_two = [(2, name) for name, leadership in second if not leadership]
    if alternate:
        turns = [turn or [] for pair in zip_longest(one, two) for turn in pair]
        turns += [last_one, last_two]
    else:
        turns = [*one, last_one, *two, last_two]
    return [unit for turn in turns for unit in turn]


def _units(values: Values, key: str) -> list[Listed]:
    entries = [entry.strip() for entry in re.split(r"[,;\n]", values[key]) if entry.strip()]
    if len(entries) > MOST_UNITS:
        raise BadInput(key, f"lists {len(entries)} units; the limit is {MOST_UNITS}")
    units: list[Listed] = []
    for entry in entries:
        name, _, last = entry.rpartition(" ")
        units.append((name, int(last)) if name and last.isdecimal() else (entry, None))
    return units


def _answer(values: Values) -> Result:
    alternate = values["rule"] == "alternating"
    order = activation_order(_units(values, "first"), _units(values, "second"), alternate)
    return Result(facts={"order": [f"{name} (player {player})" for player, name in order]})


TEST = QuickTest(
    "activation",
    "Activation order",
    "List each player's units with commas between them, each followed by its Leadership if any.",
    [
        fields.text("first", "Player 1's units", "Grey Hunters 7, Wolf Lord 9, Rhino", 2000),
        fields.text("second", "Player 2's units", "Fire Dragons 8, Avatar 9", 2000),
        fields.choice(
            "rule",
            "Rule",
            {"alternating": "Alternating", "whole-army": "Army by army"},
            "alternating",
        ),
    ],
    _answer,
)
