"""The codexes' special rules, each turned into the plain rule that it grants."""

from rulesets.core.dice import Dice
from rulesets.core.fields import NO_ROLL, Values

MOLTEN_BODY = frozenset({"flamer", "melta", "plasma", "poison", "psychic"})
DRAGON_ARMOUR = frozenset({"flamer", "melta", "plasma", "psychic"})


def apply(
    weapon: Values, enemy: frozenset[str], situation: frozenset[str]
) -> tuple[Dice, frozenset[str], list[str]]:
    """The weapon's attacks and rules against this enemy, and what changed them."""
    rules, attacks = weapon["rules"], weapon["attacks"]
    steps: list[str] = []
    if not rules:
        return attacks, rules, steps
    melee = "melee" in situation
    charge = melee and ("charging" in situation or "charged" in situation)
    berserk = melee and "charging" in situation and "berserk-charge" in rules
    extra = [
        ("chainsword" in rules, 1, "the chainsword"),
        ("paired" in rules, 1, "a pair of claws"),
        (berserk, 2, "Berserk Charge"),
        (charge and "shock-assault" in rules and not berserk, 1, "Shock Assault"),
    ]
    reasons = [f"+{more} for {reason}" for applies, more, reason in extra if applies]
    attacks = attacks.add(sum([more for applies, more, _ in extra if applies]))
    if not melee and _bolter_discipline(rules, situation):
        attacks = attacks.doubled()
        reasons.append("doubled by Bolter Discipline")
    if reasons:
        steps.append(f"{attacks} attacks each: {weapon['attacks']}, {', '.join(reasons)}")

    sensed = "invisible" in enemy and (melee or "within-12" in situation)
    large = "monster" in enemy or "vehicle" in enemy
    grants = [
        ("acute-senses", sensed, ["reroll-failed-hits"]),
        ("ancient-doom", charge and "slaanesh" in enemy, ["reroll-failed-hits"]),
        ("hated-enemy", "thousand-sons" in enemy, ["reroll-hit-ones"]),
        ("crack-shot", not melee, ["reroll-hit-ones"]),
        ("assured-destruction", large and not melee, ["reroll-wound-ones"]),
        ("daemonbane", "daemon" in enemy, ["reroll-failed-wounds"]),
        ("burning-fist", melee, ["reroll-failed-wounds", "power-weapon"]),
    ]
    for rule, applies, granted in grants:
        if applies and rule in rules:
            rules |= frozenset(granted)
            steps.append(f"{rule.replace('-', ' ').title()} applies")
    return attacks, rules, steps


def _bolter_discipline(rules: frozenset[str], situation: frozenset[str]) -> bool:
    steady = "half-range" in situation or "stationary" in situation or "steady-platform" in rules
    return steady and rules >= {"bolter-discipline", "bolt", "rapid-fire"}


def armour_save(target: Values) -> int:
    worn = target["rules"]
    armour = 2 if "terminator-armour" in worn else 3 if "dragon-armour" in worn else NO_ROLL
    return min(armour, int(target["save"]))


def invulnerable(rules: frozenset[str], target: Values) -> int:
    enemy = target["rules"]
    if "khaines-wrath" in rules and enemy >= {"daemon", "slaanesh"}:
        return NO_ROLL
    best: int = target["invulnerable"]
    if "terminator-armour" in enemy:
        best = min(best, 4 if "plasma" in rules or "psychic" in rules else 5)
    if "dragon-armour" in enemy and rules & DRAGON_ARMOUR:
        best = min(best, 4)
    return best
