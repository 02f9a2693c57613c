"""Shooting, and the blows of a model that has won its fight."""

from rulesets.core import classic, fields
from rulesets.core.allocation import Volley
from rulesets.core.attack import Attack, Morale, Nerve, checked_target
from rulesets.core.errors import BadInput
from rulesets.core.fields import Values
from rulesets.core.ruleset import Profile
from rulesets.core.steps import Damage, Outcome, Step, applying, explain, on, step, total
from rulesets.eragorn import profiles

WING_STRENGTH = 6
LEAVES_OUT = (
    "The roll to win a fight. The Fight page has that, and follows a whole duel.",
    "What the shots and blows cost in exhaustion and arrows.",
    "Hits on a rider's horse, and harm to whatever is in the way.",
)
STRENGTH = fields.number("strength", "Strength", 1, 10)
DEFENCE = fields.number("defence", "Defence", 1, 10)
STRIKING = {"zaroc": "Za'roc", "pike": "Pike"}
STRUCK = {"shadow": "A shadow", "horseman": "A horseman"}
LIMITS = [
    fields.number("wavering", "Wavering limit", 1, 30, 7),
    fields.number("panic", "Panic limit", 1, 30, 12),
]
NERVES = {
    "near-priest": 'Within 12" of a priest',
    "never-wavers": "Servant of Galbatorix",
    "fearless": "Passes every morale test",
}

WEAPON = Profile(
    [
        classic.NAME,
        classic.MODELS,
        fields.dice("attacks", "Shots or attacks", 20),
        fields.number("skill", "Shoot value", 2, 6, 4),
        STRENGTH,
        fields.flags("rules", "Rules", {"automatic": "Hits without a roll"} | STRIKING),
    ],
    profiles.WEAPONS,
)
TARGET = Profile(
    [
        classic.NAME,
        classic.MODELS,
        DEFENCE,
        classic.WOUNDS,
        *LIMITS,
        fields.flags("rules", "Rules", STRUCK | {"vulnerable-wings": "Vulnerable wings"} | NERVES),
    ],
    {slug: profiles.as_target(profile) for slug, profile in profiles.PROFILES.items()},
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {
        "melee": "Blows after a won fight",
        "target-moved": "Target moved",
        "archer-moved": "Archer moved",
        "in-the-way": "Something in the way",
    },
)


def wounding(strength: int, defence: int, bonus: int = 0) -> tuple[Outcome, str]:
    cell = profiles.WOUND_CHART[strength - 1][defence - 1]
    against = f"S{strength} against D{defence}"
    if cell == "-":
        return None, explain("Never wounds", against)
    needs, *second = (int(die) - bonus for die in cell.split("/"))
    then = second[0] if second else None
    reason = explain(on("Wounds", needs, then), against, applying((True, bonus, "the weapon")))
    return step("To wound", needs, Damage(), then=then), reason


def wound_bonus(rules: frozenset[str], enemy: frozenset[str]) -> int:
    return int(
        ("zaroc" in rules and "shadow" in enemy) or ("pike" in rules and "horseman" in enemy)
    )


def morale_limits(model: Values) -> tuple[int, int]:
    """The highest total of 2D6 and wounds at which a model is steady, and at which it stays."""
    if model["panic"] < model["wavering"]:
        raise BadInput(fields.at(model.get("place", ""), "panic"), "is below the wavering limit")
    raised = 2 if "near-priest" in model["rules"] else 0
    stays = model["panic"] + raised
    return stays if "never-wavers" in model["rules"] else model["wavering"] + raised - 1, stays


def plan(weapons: list[Values], target: Values, situation: frozenset[str]) -> Attack:
    unit = checked_target("target", target["models"], target["wounds"])
    volleys = [_volley(weapon, target, situation) for weapon in weapons]
    if "fearless" in target["rules"]:
        return Attack(volleys, unit, classic.never, ["Always passes"])
    steady, stays = morale_limits(target | {"place": "target"})

    def test(most: int) -> Morale:
        return lambda _, lost: Nerve(most - hurt) if (hurt := lost % unit.wounds) else None

    reason = f"A wounded model is steady if 2D6 plus its wounds is {steady} or less"
    reason += f", and flees above {stays}"
    return Attack(volleys, unit, test(steady), [reason], {"flees": test(stays)})


def _volley(weapon: Values, target: Values, situation: frozenset[str]) -> Volley:
    strength, defence = weapon["strength"], target["defence"]
    hit, wounds = wounding(strength, defence, wound_bonus(weapon["rules"], target["rules"]))
    made = (weapon["name"], weapon["models"], weapon["attacks"])
    if "melee" in situation:
        return Volley(*made, hit, [wounds])
    six, steps = None, [wounds]
    if "vulnerable-wings" in target["rules"] and strength < WING_STRENGTH:
        six, wings = wounding(WING_STRENGTH, defence)
        steps.append(f"A 6 to hit strikes the wings. {wings}")
    if "in-the-way" in situation:
        hit, six = _past_obstacle(hit), six and _past_obstacle(six)
        steps.insert(0, "One hit in three gets past what is in the way")
    if "automatic" in weapon["rules"]:
        return Volley(*made, hit, ["Hits without a roll", *steps])

    moved, shots = "archer-moved" in situation, weapon["attacks"].highest
    if shots > (1 if moved else 3):
        cause = "an archer who moved has one shot" if moved else "an archer has three shots at most"
        raise BadInput(f"{weapon['place']}.attacks", f"is {weapon['attacks']}, but {cause}")
    modifiers = applying(
        (shots > 1, -1, "several shots"),
        (moved, -1, "moving"),
        ("target-moved" in situation, -1, "a moving target"),
    )
    needs = weapon["skill"] - total(modifiers)
    hits = explain(on("Hits", needs), f"shoot value {weapon['skill']}+", modifiers)
    return Volley(*made, step("To hit", needs, hit, six=six), [hits, *steps])


def _past_obstacle(hit: Outcome) -> Step:
    again = Step("In the way, again at +1", 5, [None, None, None, None, hit, hit])
    again.faces[2:4] = [again, again]
    return Step("In the way", 6, [None, None, None, again, again, hit])
