"""A rolled attack, laid out for the page."""

from functools import cache
from random import Random
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.templatetags.look import die
from rulesets.core import rolling
from rulesets.core.attack import Attack


# There can be thousands of dice, but only a few kinds.
@cache
def _die(face: int, hit: bool) -> SafeString:
    return die(face, hit) if face <= 6 else format_html('<span class="chip">{}</span>', face)


def _row(throw: rolling.Throw) -> dict[str, Any]:
    dice = (_die(face, bool(throw.needs and face >= throw.needs)) for face in throw.faces)
    return {"throw": throw, "dice": mark_safe("".join(dice))}


def shown(name: str, attack: Attack, random: Random) -> dict[str, Any]:
    rolled = rolling.roll(attack, random)
    return {
        "name": name,
        "result": rolled,
        "volleys": [(volley, [*map(_row, volley.throws)]) for volley in rolled.volleys],
        "morale": [*map(_row, rolled.morale)],
    }
