"""The formations, and what a unit needs before it may use each."""

from collections.abc import Collection
from typing import NamedTuple

from rulesets.core import fields
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.total_realism.armoury import MELEE, MISSILES

ARMS = {
    "spears": "spears or pikes",
    "shields": "shields",
    "bows": "bows",
    "crossbows": "crossbows",
    "arquebuses": "arquebuses",
}
OBSTACLES = {
    "moved": "Has moved this turn",
    "stand-and-shoot": "Is standing and shooting",
    "not-square": "Is not roughly square",
    "undisciplined": "Is undead or undisciplined",
}
_STANDING = ("moved", "stand-and-shoot")


class Formation(NamedTuple):
    name: str
    fewest: int
    arms: tuple[str, ...] = ()  # any one of these will do, and none means anything
    barred_by: tuple[str, ...] = ()

    @property
    def needs(self) -> str:
        *others, last = [ARMS[each] for each in self.arms] or [""]
        arms = f"{', '.join(others)} or {last}" if others else last
        return f"at least {self.fewest} models" + (f" with {arms}" if arms else "")

    def is_armed(self, arms: Collection[str]) -> bool:
        return not self.arms or any(each in arms for each in self.arms)


FORMATIONS = {
    "spear-wall": Formation("Spear wall", 15, ("spears",)),
    "shield-wall": Formation("Shield wall", 15, ("shields",)),
    "volley-fire": Formation("Volley fire", 15, ("bows",), _STANDING),
    "drill-fire": Formation("Drill fire", 10, ("bows", "crossbows", "arquebuses"), _STANDING),
    "schiltrom": Formation("Schiltrom", 9, (), ("not-square",)),
}
WALLS = ("spear-wall", "shield-wall")
FIELD = fields.flags(
    "rules",
    "Formation",
    {slug: FORMATIONS[slug].name for slug in WALLS} | {"stakes": "Behind stakes"},
)


def _arms_of(unit: Values) -> set[str]:
    carried = {
        MELEE[unit["weapon"]].get("arms"),
        MISSILES.get(unit.get("missile", ""), {}).get("arms"),
    }
    return {each for each in carried if each} | ({"shields"} if unit["shield"] != "none" else set())


def open_to(unit: Values) -> list[str]:
    """The slugs of the formations that the unit is large enough and armed for."""
    arms = _arms_of(unit)
    return [
        slug
        for slug, formation in FORMATIONS.items()
        if unit["models"] >= formation.fewest and formation.is_armed(arms)
    ]


def check_walls(unit: Values, place: str) -> None:
    for slug in WALLS:
        if slug in unit["rules"] and slug not in open_to(unit):
            wall = FORMATIONS[slug]
            cause = f"cannot include a {wall.name.lower()}, which needs {wall.needs}"
            raise BadInput(fields.at(place, "rules"), cause)


def check_fire(weapons: list[Values], situation: frozenset[str]) -> None:
    """Refuse drill fire or a volley from shooters who may not use it."""
    chosen = situation & {"drill-fire", "volley-fire"}
    if not chosen:
        return
    if len(chosen) > 1:
        raise BadInput("situation", "cannot include both drill fire and volley fire")
    [slug] = chosen
    formation = FORMATIONS[slug]
    refusal = f"cannot include {formation.name.lower()}, which needs"
    if "moved" in situation:
        raise BadInput("situation", f"{refusal} shooters who have not moved")
    if slug == "volley-fire":
        allowed = all(map(_may_volley, weapons))
    else:
        unfit = any(weapon["rules"] & {"side-weapon", "sling", "siege"} for weapon in weapons)
        allowed = not unfit and sum(weapon["models"] for weapon in weapons) >= formation.fewest
    if not allowed:
        raise BadInput("situation", f"{refusal} {formation.needs}")


def _may_volley(weapon: Values) -> bool:
    enough = "siege" in weapon["rules"] or weapon["models"] >= FORMATIONS["volley-fire"].fewest
    return enough and "fires-volleys" in weapon["rules"]
