"""An attack under the Accords. Edition 8 shares all of it but the `Shelter`."""

from dataclasses import dataclass, field

from rulesets.core import classic
from rulesets.core.allocation import Volley
from rulesets.core.attack import Attack, Morale, Nerve, checked_target
from rulesets.core.chance import d6
from rulesets.core.dice import Dice
from rulesets.core.fields import NO_ROLL, Values
from rulesets.core.steps import (
    Damage,
    Modifiers,
    Outcome,
    applying,
    explain,
    on,
    reroll_of,
    saving,
    step,
    total,
)
from rulesets.vengis_9 import special

MELTA_DAMAGE = Dice.parse("D6+6")
BOLT_DAMAGE = Dice(2)
LEAVES_OUT = (
    "Weapons that the codex gives no profile for, such as boltguns, unless you enter them.",
    "What a failed morale test does, since the Accords give no result for one.",
)


@dataclass
class Shelter:
    """What the target's position does to an attack."""

    hit: Modifiers = field(default_factory=list)
    toughness: Modifiers = field(default_factory=list)
    save: Modifiers = field(default_factory=list)
    damage: Modifiers = field(default_factory=list)
    second_save: bool = False


def plan(weapons: list[Values], target: Values, situation: frozenset[str]) -> Attack:
    heavy = "heavy-cover" in situation
    light = "light-cover" in situation and not heavy
    shelter = Shelter(
        hit=applying((light or heavy, -1, "cover")),
        save=applying(
            (light, 1, "light cover"),
            (heavy, 2, "heavy cover"),
            ("dug-in" in situation, 1, "digging in"),
        ),
        second_save=True,
    )
    return sheltered(weapons, target, situation, shelter)


def sheltered(
    weapons: list[Values], target: Values, situation: frozenset[str], shelter: Shelter
) -> Attack:
    if "sweep" in situation:
        situation |= {"melee"}
    if "melee" in situation:
        shelter = Shelter()
    unit = checked_target("target", target["models"], target["wounds"], target["leader_wounds"])
    volleys = [volley(weapon, target, situation, shelter) for weapon in weapons]
    return Attack(volleys, unit, *_morale(target, situation))


def wound_needs(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    return 4 if strength == toughness else 6 if toughness >= 2 * strength else 5


def volley(weapon: Values, target: Values, situation: frozenset[str], shelter: Shelter) -> Volley:
    attacks, rules, steps = special.apply(weapon, target["rules"], situation)
    strength = weapon["strength"].of(weapon["user_strength"], weapon["place"])
    if "molten-body" in target["rules"] and rules & special.MOLTEN_BODY:
        return Volley(weapon["name"], weapon["models"], attacks, None, ["Molten Body is immune"])

    toughness = target["toughness"] + total(shelter.toughness)
    to_wound, wound_reroll = wound_needs(strength, toughness), reroll_of(rules, "wound")
    against = f"S{strength} against T{target['toughness']}"
    wounding = [explain(on("Wounds", to_wound, reroll=wound_reroll), against, shelter.toughness)]

    def wound(ap: int, damage: Dice) -> tuple[Outcome, str, str]:
        dealt = damage.add(total(shelter.damage), least=1) if shelter.damage else damage
        harm = Damage(dealt, mortal="power-weapon" in rules, dazes="dazing" in rules)
        if harm.mortal:
            wounded: Outcome = harm
            saves = "No save: mortal wounds, which carry over"
        else:
            wounded, saves = _save(harm, ap, rules, target, shelter)
        does = explain(f"Damage {dealt}", f"{damage}", shelter.damage) if shelter.damage else ""
        outcome = step("To wound", to_wound, wounded, reroll=wound_reroll)
        return outcome, saves, does or f"Damage {dealt}"

    melta = "melta" in rules and "half-range" in situation
    ap, damage = weapon["ap"], MELTA_DAMAGE if melta else weapon["damage"]
    hit, saves, does = wound(ap, damage)
    wounding += [saves, f"{does}, for a melta at half range" if melta else does]
    if "flamer" in rules:
        steps += ["Hits without a roll", *wounding]
        return Volley(weapon["name"], weapon["models"], attacks, hit, steps)

    six = None
    if "bolt" in rules or "chainsword" in rules:
        six_ap = min(ap, -1) if "chainsword" in rules else ap
        six, six_saves, six_does = wound(six_ap, BOLT_DAMAGE if "bolt" in rules else damage)
        changes = [text for text in (six_saves, six_does) if text not in (saves, does)]
        wounding += [f"After a 6 to hit: {text[0].lower()}{text[1:]}" for text in changes]
    reroll = reroll_of(rules, "hit")
    needs, hits = _to_hit(weapon["skill"], rules, situation, shelter, reroll)
    attack = step("To hit", needs, hit, six=six, reroll=reroll)
    return Volley(weapon["name"], weapon["models"], attacks, attack, [*steps, hits, *wounding])


def _to_hit(
    skill: int,
    rules: frozenset[str],
    situation: frozenset[str],
    shelter: Shelter,
    reroll: str | None,
) -> tuple[int, str]:
    melee = "melee" in situation
    if "sweep" in situation or ("defensive-fire" in situation and not melee):
        return 6, explain(on("Hits", 6, reroll=reroll), "a sweep" if melee else "defensive fire")
    modifiers = shelter.hit + applying(
        ("overwatch" in situation and not melee, -1, "overwatch"),
        ("unwieldy" in rules, -1, "an unwieldy weapon"),
    )
    needs = min(skill - total(modifiers), 6)
    stat = f"{'WS' if melee else 'BS'} {skill}+"
    return needs, explain(on("Hits", needs, reroll=reroll), stat, modifiers)


def _save(
    damage: Damage, ap: int, rules: frozenset[str], target: Values, shelter: Shelter
) -> tuple[Outcome, str]:
    iron = "iron-body" in target["rules"]
    save = special.armour_save(target)
    modifiers = applying((not iron, ap, "AP")) + shelter.save
    needs = save - total(modifiers)
    second = max(needs + 5, 4) if needs < 2 and shelter.second_save else NO_ROLL
    fails = (1 - d6(max(needs, 2))) * (1 - d6(second))
    invulnerable = special.invulnerable(rules, target)
    if 1 - d6(invulnerable) < fails:
        reason = explain(on("Saves", invulnerable), "the invulnerable save is the better one")
        return saving(invulnerable, damage, "Invulnerable save"), reason
    result = on("Saves", needs) + (f", or failing that on {second}+" if second < NO_ROLL else "")
    start = f"Sv {classic.save_text(save)}" + (", Iron Body ignores AP" if iron and ap else "")
    return saving(needs, saving(second, damage, "Second save")), explain(result, start, modifiers)


def _morale(target: Values, situation: frozenset[str]) -> tuple[Morale, list[str]]:
    rules, models = target["rules"], target["models"]
    if "fearless" in rules:
        return classic.never, ["Fearless: always passes"]
    doom = "ancient-doom" in rules and "near-slaanesh" in situation
    reroll = "know-no-fear" in rules or "wolf-standard" in rules
    leadership = target["leadership"] - doom
    light, heavy = Nerve(leadership - 1, reroll), Nerve(leadership - 2, reroll)
    steps = [
        f"Passes on 2D6 of {light.most} or less after losing up to half, {heavy.most} after more:"
        f" Ld {target['leadership']}, −1 or −2" + (", −1 for Ancient Doom" if doom else "")
    ]
    if reroll:
        steps.append("A failure is re-rolled")
    return lambda slain, _: None if not slain else heavy if slain * 2 > models else light, steps
