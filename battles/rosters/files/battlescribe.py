"""The units in a BattleScribe or New Recruit tree. Of its text, only names are read."""

import re
from collections.abc import Iterator
from decimal import Decimal

from campaign.engine.state.factions import Role
from campaign.web.files.raw import BadFile
from campaign.web.files.text import fold, quoted

from .army_list import MAX_NAME, ArmyList, Listed
from .battlescribe_models import count_models
from .categories import holds_no_units, role_of, species_of
from .trees import Node, children, name_of, number_in, text_of, within

_MAX_SELECTIONS = 2000  # at the top level, where only some are units
_POINTS = re.compile(r"(pts?|points?|pkte?|punkte|puntos|punti)(costs?|value)?")
_CONFIGURATION = re.compile(
    r"config|composition|stratagem|gameoption|reference|detachment|allegiance"
)


def read_tree(roster: Node) -> ArmyList:
    found = ArmyList()
    running = Decimal(0)
    for place, top in enumerate(_top_selections(roster)):
        if place == _MAX_SELECTIONS:
            raise BadFile(f"The file has more than {_MAX_SELECTIONS:,} units and options.")
        for selection in _hero_and_warband(top):
            # Rounding the running total, not each cost, keeps half points from drifting.
            before, running = running, running + sum(map(_own_cost, within(selection)))
            points, name = round(running) - round(before), name_of(selection)
            if _is_unit(selection, points):
                found.add(_unit(selection, points), f"Unit {len(found.units) + 1}, {quoted(name)}")
            elif points:
                found.add_other(name, points)
    if not found.points:
        found.notes.append("The file gives no cost in points, so every unit costs 0.")
    return found.finish(round(_own_cost(roster)) or None)


def _top_selections(parent: Node) -> Iterator[Node]:
    for force in children(parent, "forces"):
        yield from children(force, "selections")
        for category in children(force, "categories"):  # where older files keep them
            for selection in children(category, "selections"):
                yield _filed_under(text_of(category, "name")) | selection
        yield from _top_selections(force)


def _filed_under(category: str) -> Node:
    return {"categories": [{"name": category, "primary": True}]}


def _hero_and_warband(selection: Node) -> list[Node]:
    """Separates a hero from their warriors, which Middle-earth's catalogues nest in the hero."""
    own, warbands = [], []
    for part in children(selection, "selections"):
        if text_of(part, "name") == "Warband" and count_models(part):
            name = f"Warband of {name_of(selection)}"[:MAX_NAME]
            warbands.append(part | _filed_under("Warband") | {"customName": name})
        else:
            own.append(part)
    return [selection | {"selections": own}, *warbands]


def _own_cost(node: Node) -> Decimal:
    """A selection's cost without its parts. The file has already multiplied it by `number`."""
    for cost in children(node, "costs"):
        if _POINTS.fullmatch(fold(text_of(cost, "name"))):
            return number_in(node, cost.get("value") or 0, "cost")
    return Decimal(0)


def _category(selection: Node) -> str:
    for category in children(selection, "categories"):
        if category.get("primary") in (True, "true"):
            return text_of(category, "name")
    return ""


def _categories(selection: Node) -> list[str]:
    return [text_of(each, "name") for each in children(selection, "categories")]


def _is_unit(selection: Node, points: int) -> bool:
    """Whether a selection is a unit. Some catalogues give their units the type `upgrade`."""
    category = _category(selection)
    if points < 0 or _CONFIGURATION.search(fold(category)) or holds_no_units(category):
        return False
    if "factionterrain" in map(fold, _categories(selection)):
        return False
    typed = any(each.get("type") in ("unit", "model") for each in within(selection))
    return typed or bool(points and category) or role_of(category) is not None


def _unit(selection: Node, points: int) -> Listed:
    category, models = _category(selection), count_models(selection)
    species = species_of(*_categories(selection))
    is_alone = species is not None or role_of(category) in (Role.PRIMARY_HQ, Role.SECONDARY_HQ)
    is_guess = not (models or is_alone)
    models = models or int(number_in(selection, selection.get("number", 1), "number")) or 1
    return Listed(name_of(selection), category, models, points, species, is_guess)
