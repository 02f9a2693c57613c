"""The units in a BattleScribe or New Recruit tree. Of its text, only names are read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from campaign.engine.factions import Species
from campaign.files.raw import BadFile
from campaign.files.text import fold, quoted, tidy

from .army_list import MAX_NAME, MAX_POINTS, ArmyList, Listed, role_of, species_of
from .trees import Node

_POINTS = re.compile(r"(pts?|points?|pkte?|punkte|puntos|punti)(costs?|value)?")
_CONFIGURATION = re.compile(
    r"config|composition|stratagem|gameoption|reference|detachment|allegiance"
)


def read_tree(roster: Node) -> ArmyList:
    found = ArmyList()
    running = Decimal(0)
    for selection in _top_selections(roster):
        # Rounding the running total, not each cost, keeps half points from drifting.
        before, running = running, running + sum(map(_own_cost, _within(selection)))
        points, name = round(running) - round(before), _name(selection)
        if _is_unit(selection, points):
            unit = Listed(
                name, _category(selection), _models(selection), points, _species(selection)
            )
            if problems := unit.problems():
                raise BadFile(
                    *(f"Unit {len(found.units) + 1}, {quoted(name)}: {p}" for p in problems)
                )
            found.units.append(unit)
        elif points:
            found.other_points += points
            found.notes.append(
                f"{quoted(name)} is not a unit. Its {points:,} points are in the total."
            )
    if not found.points:
        found.notes.append("The file gives no cost in points, so every unit costs 0.")
    return found.finish(round(_own_cost(roster)) or None)


def _children(node: Node, key: str) -> list[Node]:
    children = node.get(key) or []
    if not isinstance(children, list) or not all(isinstance(each, dict) for each in children):
        raise BadFile(f"{quoted(_name(node))}: its “{key}” are not a list of entries.")
    return children


def _text(node: Node, key: str) -> str:
    return tidy(str(node.get(key) or ""))[:MAX_NAME]


def _name(node: Node) -> str:
    return _text(node, "customName") or _text(node, "name")


def _top_selections(parent: Node) -> Iterator[Node]:
    for force in _children(parent, "forces"):
        yield from _children(force, "selections")
        for category in _children(force, "categories"):  # where older files keep them
            for selection in _children(category, "selections"):
                yield {"categories": [{"name": category.get("name"), "primary": True}]} | selection
        yield from _top_selections(force)


def _within(selection: Node) -> Iterator[Node]:
    yield selection
    for child in _children(selection, "selections"):
        yield from _within(child)


def _number(value: object, node: Node, what: str) -> Decimal:
    with suppress(ArithmeticError):
        if abs(number := Decimal(str(value))) <= 100 * MAX_POINTS:
            return number
    raise BadFile(
        f"{quoted(_name(node))}: its {what}, {quoted(str(value))}, is not a usable number."
    )


def _own_cost(node: Node) -> Decimal:
    """It is already that of all `number` of them."""
    for cost in _children(node, "costs"):
        if _POINTS.fullmatch(fold(_text(cost, "name"))):
            return _number(cost.get("value") or 0, node, "cost")
    return Decimal(0)


def _category(selection: Node) -> str:
    for category in _children(selection, "categories"):
        if category.get("primary") in (True, "true"):
            return _text(category, "name")
    return ""


def _is_unit(selection: Node, points: int) -> bool:
    """Some catalogues make their units `upgrade`s."""
    category = _category(selection)
    if points < 0 or _CONFIGURATION.search(fold(category)):
        return False
    typed = any(each.get("type") in ("unit", "model") for each in _within(selection))
    return typed or bool(points and category) or role_of(category) is not None


def _models(selection: Node) -> int:
    """Where nothing is typed as a model, whatever has a unit's profile is one."""
    itself, *parts = _within(selection)
    models = [each for each in (itself, *parts) if each.get("type") == "model"]
    counted = models or [each for each in parts if _has_profile(each)] or [itself]
    return sum(int(_number(each.get("number", 1), each, "number")) for each in counted) or 1


def _has_profile(selection: Node) -> bool:
    return any(each.get("typeName") == "Unit" for each in _children(selection, "profiles"))


def _species(selection: Node) -> Species | None:
    return species_of(*(_text(each, "name") for each in _children(selection, "categories")))
