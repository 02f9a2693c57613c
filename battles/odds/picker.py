"""Turning a loadout's shooting into melee, or the reverse, by its weapon or its melee box."""

from collections.abc import Mapping
from itertools import groupby

from rulesets import BadInput, RuleSet
from rulesets.core import classic
from rulesets.core.fields import Values, read_field

from . import recipes
from .sheets import Sheet

# Each loadout has its own melee box, so that shooting can be compared with melee.
MELEE, SHOOTING = "melee", "shooting"


def kind_of(loadout: Values) -> str:
    return MELEE if MELEE in loadout.get("situation", ()) else SHOOTING


def set_kind(loadout: Sheet, kind: str) -> None:
    loadout.values["situation"] = [MELEE] if kind == MELEE else []


def pick_weapon(ruleset: RuleSet, loadout: Sheet, weapon: Sheet, slug: str) -> None:
    def kind_of_weapon(slug: str) -> str:
        return MELEE if slug in ruleset.melee_weapons else SHOOTING

    preset, kind = weapon.presets[slug], kind_of_weapon(slug)
    was = kind_of(loadout.presets[loadout.picked] if loadout.picked else loadout.values)
    if kind == was:
        weapon.rearm(preset)
    elif attacks := _attacks_of_the_unit(ruleset, loadout):
        _change_kind(loadout, weapon, preset, attacks.get(was), attacks.get(kind))
    else:
        for each in loadout.weapons:
            if each is weapon or (each.picked and kind_of_weapon(each.picked) != kind):
                each.rearm(preset, keep_attacks=False)
    set_kind(loadout, kind)


def follow_melee_box(ruleset: RuleSet, loadout: Sheet) -> None:
    """Give a unit its usual weapons and skill for the kind of attack that is now ticked."""
    attacks, kind = _attacks_of_the_unit(ruleset, loadout), kind_of(loadout.values)
    new = attacks.get(kind)
    if new and new["weapons"]:
        models = _resized(loadout, attacks.get(SHOOTING if kind == MELEE else MELEE), new)
        _refill(loadout, [row | {"models": len(list(n))} for row, n in groupby(models)], new)


def _attacks_of_the_unit(ruleset: RuleSet, loadout: Sheet) -> Mapping[str, Values]:
    """The usual attack of each kind, if the loadout came from a preset or a builder."""
    if loadout.picked:
        unit = loadout.picked.rpartition("-")[0]
        slugs = {kind: f"{unit}-{kind}" for kind in (MELEE, SHOOTING)}
        return {kind: loadout.presets[s] for kind, s in slugs.items() if s in loadout.presets}
    built = recipes.build(loadout.values.get("recipe", ""), ruleset)
    return built.attacks if built else {}


def _change_kind(
    loadout: Sheet, weapon: Sheet, preset: Values, old: Values | None, new: Values | None
) -> None:
    """Give the picked row's models the weapon, and the others their usual weapon of its kind.

    All take the skill, attacks and rules that the unit has for the new kind of attack.
    """
    counts = [_models(each.values) for each in loadout.weapons]
    row = [each.prefix for each in loadout.weapons].index(weapon.prefix)
    first = sum(counts[:row])
    if new and new["weapons"]:
        models = _resized(loadout, old, new)
    else:
        first, counts[row] = 0, sum(counts)
        models = [{"user_strength": weapon.values.get("user_strength")}] * counts[row]
    first = first if first < len(models) else 0
    armed = range(first, first + counts[row])
    rows = []
    for (usual_row, picked), alike in groupby((m, n in armed) for n, m in enumerate(models)):
        weapon.fill(usual_row | {"models": len(list(alike))})
        if picked:
            weapon.rearm(preset, keep_attacks=kind_of(new or {}) == MELEE)
        rows.append(weapon.values)
    _refill(loadout, rows, new)


def _resized(loadout: Sheet, old: Values | None, new: Values) -> list[Values]:
    """Each model's row in the `new` attack, with as many added or removed as were from `old`."""
    usual = _each_model(new)
    now = sum(_models(each.values) for each in loadout.weapons)
    more = now - len(_each_model(old) if old else usual)
    return [usual[0]] * more + usual[min(max(-more, 0), len(usual) - 1) :]


def _refill(loadout: Sheet, rows: list[Values], new: Values | None) -> None:
    named = {"name": new["name"] if new else ""} if loadout.picked else {}
    loadout.fill(loadout.values | named | {"weapons": rows})


def _models(weapon: Values) -> int:
    try:
        return int(read_field(classic.MODELS, weapon.get("models")))
    except BadInput:
        return 1


def _each_model(attack: Values) -> list[Values]:
    return [row for row in attack["weapons"] for _ in range(_models(row))]
