"""A battle's units as presets, for the odds pages with `battle=<campaign>/<number>`."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

from django.http import HttpRequest

import rulesets
from battles.models import Fielding
from battles.rosters.muster import Muster, MusterSide
from campaign.web.access import viewer_of
from rulesets import RuleSet
from rulesets.core.fields import Values
from rulesets.core.ruleset import Unit

from . import pages, recipes


@dataclass
class Force:
    """One side's units that came from a builder, by slug, as each page needs them."""

    attackers: dict[str, Values]
    targets: dict[str, Values]
    sides: dict[str, Values]


class Fielded:
    """The units that the viewer may see in a battle's rosters. Their own side comes first."""

    def __init__(self, muster: Muster, ruleset: RuleSet) -> None:
        self.muster, self.ruleset = muster, ruleset
        self.sides = sorted(muster.sides, key=lambda side: side is not muster.viewers_side)
        self.left_out: list[str] = []
        self.unprofiled: list[str] = []  # each such unit, with the wargear that its odds lack
        self._names = {preset["name"] for preset in ruleset.target.presets.values()}
        self.own, self.enemy = (self._force(side) for side in self.sides)

    @classmethod
    def asked_for(cls, request: HttpRequest, ruleset: RuleSet) -> "Fielded | None":
        """None for a battle that is not the visitor's to see, as for one that does not exist."""
        slug, _, number = pages.battle(request).partition("/")
        viewer = viewer_of(request.user.pk, slug) if slug else None
        if viewer is None or not viewer.campaign.rosters:
            return None
        row = viewer.campaign.attacks.filter(number=number).first()
        return cls(Muster(viewer, row), ruleset) if row else None

    @cached_property
    def hidden(self) -> list[str]:
        """The players whose rosters are not in, or not yet the viewer's to see."""
        return [str(each) for each in self.muster.places if not (each.roster and each.visible)]

    def _force(self, side: MusterSide) -> Force:
        force = Force({}, {}, {})
        for fielding in side.fieldings:
            built = recipes.build(fielding.unit.recipe, self.ruleset)
            if built is None or not (built.attacks or built.target):
                self.left_out.append(fielding.unit.name)
                continue
            slug, name = f"unit-{side.index}-{fielding.unit.number}", self._name(fielding, side)
            if built.unprofiled:
                self.unprofiled.append(f"{name} ({', '.join(built.unprofiled)})")
            label = {"name": name, "group": side.army.name}
            for kind, attack in built.attacks.items():
                if attack["weapons"]:
                    priced = {"name": f"{name}, {kind}", "points": fielding.cost or None}
                    fielded = _as_fielded(attack, built, fielding.fielded)
                    force.attackers[f"{slug}-{kind}"] = fielded | label | priced
            for presets, values in ((force.targets, built.target), (force.sides, built.side)):
                if values:
                    presets[slug] = _as_fielded(values, built, fielding.fielded) | label
        return force

    def _name(self, fielding: Fielding, side: MusterSide) -> str:
        """A list of presets tells which is picked by its name, so no two may share one."""
        name = fielding.unit.name[:40]
        of_army = f"{name} ({side.army.name[:20]})"
        names = chain([name, of_army], (f"{of_army} {number}" for number in count(2)))
        free = next(each for each in names if each not in self._names)
        self._names.add(free)
        return free


def _as_fielded(values: Values, built: Unit, models: int) -> Values:
    """A unit's values with as many models as took the field. The first listed are lost first."""
    lost, changed = built.models - models, {}
    if "models" in values:
        changed["models"] = max(values["models"] - lost, 1)
    for key in ("weapons", "guns"):
        if values.get(key):
            changed[key] = _fewer(values[key], lost, built.models)
    return values | changed


def _fewer(weapons: list[Values], lost: int, whole: int) -> list[Values]:
    counts = [weapon.get("models", 1) for weapon in weapons]
    if sum(counts) > whole:  # a model has several rows, such as a rider's and a mount's
        left = [whole - lost if n == whole else min(n, whole - lost) for n in counts]
    else:
        lost, left = min(lost, sum(counts) - 1), []
        for models in counts:
            left.append(max(models - lost, 0))
            lost = max(lost - models, 0)
    return [weapon | {"models": n} for weapon, n in zip(weapons, left, strict=True) if n > 0]


def rulesets_for(own: str, muster: Muster | None) -> list[RuleSet]:
    """The rule sets to offer for a battle: those of its units, or else the campaign's own."""
    campaigns = rulesets.RULESETS.get(own)
    found = {}
    for side in muster.sides if muster else ():
        for recipe in {each.unit.recipe for each in side.fieldings} - {""}:
            shared = campaigns and recipes.build(recipe, campaigns)
            if ruleset := campaigns if shared else recipes.ruleset_of(recipe):
                found[ruleset.slug] = ruleset
    if campaigns and not found:
        return [campaigns]
    return sorted(found.values(), key=lambda each: (each is not campaigns, each.name))
