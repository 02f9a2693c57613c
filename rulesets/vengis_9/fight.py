"""A melee over several rounds: chargers strike first, and after that the active player."""

from collections.abc import Sequence

from rulesets.core import classic, fields, limits
from rulesets.core.allocation import Target, Volley
from rulesets.core.chance import Chances
from rulesets.core.dazing import Dazable
from rulesets.core.errors import BadInput
from rulesets.core.exchange import Strike, only
from rulesets.core.fields import Values
from rulesets.core.fight import (
    CHARGER,
    ROUNDS,
    SIDES,
    FightOdds,
    Round,
    charger_of,
    check_attacks,
    fight,
    fighting_unit,
    guns_of,
    models_of,
)
from rulesets.core.ruleset import FightRules, Profile
from rulesets.vengis_9 import profiles
from rulesets.vengis_9.attack import Shelter, volley
from rulesets.vengis_9.builders import STANDARD
from rulesets.vengis_9.codex import WEAPONS

Steps = list[tuple[str, list[str]]]

FIRE = fields.choice(
    "fire",
    "Shots at the chargers",
    {"none": "None", "overwatch": "Overwatch", "defensive-fire": "Defensive fire"},
    "none",
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {"half-range": "Those shots are at half range", "stationary": "The shooters stood still"},
)
LEAVES_OUT = (
    "Morale, which removes nobody, and falling back.",
    "The charge roll, and cover for the chargers: they are in the open, and reach the enemy.",
    "Reach: every model fights. Models are lost in the order that their weapons are listed.",
)
UNPROFILED = "Guns that the codex gives no profile for, such as boltguns, unless you enter them."
GRENADES = {each["name"] for each in WEAPONS.values() if each.get("type") == "Grenade"}
TOO_LARGE_TO_DAZE = "The thunder hammer's rule that those it wounds strike last: {} is too large."


def _odds(sides: list[Values], options: Values) -> FightOdds:
    return odds(sides, options, list(SIDES).index(options["active"]), "as the active player")


def odds(sides: list[Values], options: Values, active: int, because: str) -> FightOdds:
    """The side `active` strikes first in a round without a charge, `because` of something."""
    units, left_out = _units(sides, active)
    charger = charger_of(options)
    start, steps = _under_fire(sides, units, charger, options)
    if options["fire"] != "none":
        left_out.append(UNPROFILED)
    opener = active if charger is None else charger
    order = [
        f"Round 1: {sides[opener]['name']} first, {because if charger is None else 'charging'}",
        f"Later rounds: {sides[active]['name']} first, {because}",
    ]
    for side, unit in zip(sides, units, strict=True):
        if slow := _names(side, "strikes-last"):
            order.append(f"{side['name']} with {slow}: last in every round")
        if isinstance(unit, Dazable):
            order.append(f"{side['name']}: a model that survives a hammer strikes last next round")
    steps.append(("Order", order))

    opening, later = {}, {}
    for who in (opener, 1 - opener):
        role = [] if charger is None else ["charging" if who == charger else "charged"]
        opening[who], later[who] = _blows(sides, who, *role), _blows(sides, who)
        for made in opening[who]:
            heading = f"{sides[who]['name']}: {made.models} × {made.name}, in round 1"
            steps.append((heading, made.steps))
    rounds = _round(sides, units, opening, opener), _round(sides, units, later, active)
    return fight(units, *rounds, options["rounds"], steps, [*left_out, *LEAVES_OUT], start=start)


def _names(side: Values, rule: str) -> str:
    """The names of the side's weapons that have the rule."""
    return ", ".join(dict.fromkeys(w["name"] for w in side["weapons"] if rule in w["rules"]))


def _units(sides: list[Values], active: int) -> tuple[list[Target], list[str]]:
    """Each side's unit, which follows its dazed model only where that can change the order."""
    units, left_out = [], []
    for index, side in enumerate(sides):
        size = models_of(side["weapons"]), side["wounds"], side["leader_wounds"]
        units.append(fighting_unit(index, *size))
        check_attacks(side["weapons"])
    for index in (active, 1 - active):
        unit, enemy = units[index], sides[1 - index]
        largest = max(unit.wounds, unit.leader_wounds)
        overtaken = isinstance(units[active], Dazable) or _names(sides[active], "strikes-last")
        if largest > 1 and _names(enemy, "dazing") and (index == active or overtaken):
            dazable = Dazable(unit.models, unit.wounds, unit.leader_wounds)
            states = dazable.size - 1
            if states <= min(limits.FIGHT_WOUNDS, limits.FIGHT_BULK // (largest * dazable.MARKS)):
                units[index] = dazable
            else:
                left_out.append(TOO_LARGE_TO_DAZE.format(sides[index]["name"]))
    return units, left_out


def _under_fire(
    sides: list[Values], units: list[Target], charger: int | None, options: Values
) -> tuple[list[Chances], Steps]:
    """The chance of each side's states once the chargers have been shot at."""
    start, fire = [unit.unharmed() for unit in units], options["fire"]
    steps: Steps = []
    if fire == "none":
        return start, steps
    if charger is None:
        raise BadInput("fire", "can only be fired if a side charged")
    shooters = sides[1 - charger]
    if not shooters["guns"]:
        raise BadInput(f"{shooters['place']}.guns", "are needed, to shoot at the chargers")
    situation = options["situation"] | {fire, "within-12"}
    for gun in guns_of(shooters):
        heading = f"{shooters['name']}: {gun['models']} × {gun['name']}, before the charge"
        if fire == "defensive-fire" and ("rapid-fire" in gun["rules"] or gun["name"] in GRENADES):
            steps.append((heading, ["Does not fire: only pistols and assault weapons may"]))
            continue
        shots = volley(gun, sides[charger], situation, Shelter())
        start[charger] = units[charger].suffer(start[charger], shots)
        steps.append((heading, shots.steps))
    return start, steps


def _blows(sides: list[Values], index: int, *role: str) -> list[Volley]:
    enemy, situation = sides[1 - index], frozenset({"melee", *role})
    return [volley(weapon, enemy, situation, Shelter()) for weapon in sides[index]["weapons"]]


def _round(
    sides: list[Values], units: Sequence[Target], blows: dict[int, list[Volley]], opener: int
) -> Round:
    """Each side strikes in turn. Then those who strike last do so, in the same order."""
    early, late = [], []
    for side in (opener, 1 - opener):
        armed = zip(sides[side]["weapons"], blows[side], strict=True)
        slow = [made for weapon, made in armed if "strikes-last" in weapon["rules"]]
        models = [made for made in blows[side] for _ in range(made.models)]
        quick = only(models, [made for made in blows[side] if made not in slow])
        dazable = isinstance(units[side], Dazable)
        early.append([Strike(side, quick, dazed=False if dazable else None)])
        last = [Strike(side, quick, dazed=True)] if dazable else []
        late.append([*last, Strike(side, only(models, slow))] if slow else last)
    return [strikes for strikes in (*early, *late) if strikes]


_SIDES = {slug: unit.side for slug, unit in STANDARD.items() if unit.side}
RULES = FightRules(
    side=Profile([classic.NAME, *profiles.DEFENCE, profiles.RULES], _SIDES),
    weapon=profiles.WEAPON,
    gun=profiles.WEAPON.for_guns(),
    guns_for="overwatch and defensive fire",
    options=[
        CHARGER,
        fields.choice("active", "Active player", SIDES, "first"),
        FIRE,
        ROUNDS,
        SITUATION,
    ],
    odds=_odds,
    example={"sides": [_SIDES["bloodclaws"], _SIDES["grey-hunters"]]},
)
