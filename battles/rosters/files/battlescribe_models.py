"""How many models a BattleScribe selection has. Catalogues type many models as `upgrade`s."""

import re
from dataclasses import dataclass

from campaign.web.files.text import fold

from .names import is_named_after
from .trees import Node, children, number_in, text_of

_NO_EXTRA_MODEL = {"mount", "crew", "command"}  # a selection's `subType`
_MODEL_PROFILES = {"unit", "model"}


@dataclass
class _Unit:
    selection: Node
    name: str
    profiled: set[str]  # the models whose profiles it holds itself


def count_models(selection: Node) -> int:
    """The models in a selection, or 0 if nothing in it is known to be a model."""
    profiled = {
        fold(text_of(each, "name")) for each in _profiles(selection) if _is_of_a_model(each)
    }
    unit = _Unit(selection, text_of(selection, "name"), profiled)
    if selection.get("type") == "model":
        return _count(selection, unit)
    parts = children(selection, "selections")
    models = sum(_count(part, unit) for part in parts)
    batches = [part for part in parts if _batch(part, unit)]
    if len(batches) == 1 and _number(batches[0]) == 1:
        # Each “Reinforced” beside “10 Ghosts” adds ten more.
        again = sum(_number(part) for part in parts if text_of(part, "name") == "Reinforced")
        models += again * _batch(batches[0], unit)
    return models


def _count(part: Node, unit: _Unit) -> int:
    if text_of(part, "subType").lower() in _NO_EXTRA_MODEL:
        return 0
    inner = children(part, "selections")
    own = _number(part) * (_batch(part, unit) or 1)
    if part.get("type") == "model" and _has_model_profile(part):
        # Within a model, a profile or a name is that of its steed or gun, not of a companion.
        return own + sum(_count(each, unit) for each in inner if each.get("type") == "model")
    if part.get("type") == "model" or _has_model_profile(part):
        typed = [each for each in inner if part is unit.selection or each.get("type") == "model"]
        return sum(_count(each, unit) for each in typed) or own
    inside = sum(_count(each, unit) for each in inner)
    return inside or (own if _batch(part, unit) or _is_named_as_a_model(part, unit) else 0)


def _number(part: Node) -> int:
    return int(number_in(part, part.get("number", 1), "number"))


def _batch(part: Node, unit: _Unit) -> int:
    """The models in one “10 Ghosts” or “1 Sergeant and 4 Troopers”. 0 for “2 Rifles”."""
    name = text_of(part, "name")
    if not re.match(r"\d+x? ", name) or (_profiles(part) and not _has_model_profile(part)):
        return 0
    is_models = part.get("type") == "model" or name.lower().endswith(" models")
    if is_models or is_named_after(name, unit.name):
        return sum(map(int, re.findall(r"(?:^|and |& |, )(\d+)x? ", name)))
    return 0


def _is_named_as_a_model(part: Node, unit: _Unit) -> bool:
    """Whether a part is a model by its name, for catalogues that keep all profiles on the unit."""
    if _profiles(part):
        return False
    name = text_of(part, "name")
    is_many = _number(part) > 1 or bool(children(part, "selections"))
    return fold(name) in unit.profiled or (is_many and is_named_after(name, unit.name))


def _profiles(part: Node) -> list[Node]:
    return children(part, "profiles")


def _has_model_profile(part: Node) -> bool:
    return any(map(_is_of_a_model, _profiles(part)))


def _is_of_a_model(profile: Node) -> bool:
    kind = text_of(profile, "typeName") or text_of(profile, "profileTypeName")  # in older files
    return fold(kind) in _MODEL_PROFILES
