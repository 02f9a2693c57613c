from rulesets.core import classic, fields, reference
from rulesets.core.allocation import Volley
from rulesets.core.attack import Attack, checked_target
from rulesets.core.fields import NO_ROLL, Values
from rulesets.core.ruleset import Profile
from rulesets.core.steps import (
    REROLLS,
    Damage,
    Outcome,
    applying,
    explain,
    on,
    reroll_of,
    saving,
    total,
)
from rulesets.magranax import look_out

DATA = reference.load(__file__, "data.toml")
BEST_SKILL = 5
LEAVES_OUT = (
    "Vehicle armour. Give a vehicle a Toughness and Wounds instead.",
    "Templates and scatter. Count the models under a template, and enter that as its attacks.",
)

WEAPON = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.ATTACKS,
        classic.SKILL,
        classic.STRENGTH,
        fields.number("save_modifier", "Save modifier", -10, 0, 0),
        classic.DAMAGE,
        fields.number("hit_modifier", "Hit modifier", -6, 6, 0),
        classic.USER_STRENGTH,
        fields.flags(
            "rules",
            "Rules",
            {
                "rapid-fire": "Bolters on rapid fire",
                "veteran": "Veterans or HQ",
                "targeter": "Targeter",
                "character": "A character, whose BS may pass 5",
                "flamer": "Flamer template",
                "blast": "Blast",
                "thousand-sons-pistol": "Thousand Sons' pistol, with a sorcerer",
            }
            | REROLLS,
        ),
    ]
)
TARGET = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.TOUGHNESS,
        classic.WOUNDS,
        classic.SAVE,
        classic.WEAPON_SKILL,
        classic.LEADERSHIP,
        fields.save("shield_save", "Shielded save"),
        fields.number("shield_modifier", "Shield, to hit", -6, 0, 0),
        *look_out.FIELDS,
        fields.flags(
            "rules",
            "Rules",
            {
                "vehicle": "Vehicle",
                "building": "Building",
                "indestructible": "Indestructible",
                "fearless": "Never tests morale",
            },
        ),
    ],
    DATA["targets"],
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {"melee": "Melee"}
    | classic.COVER
    | {
        "away-from-cover": "Not right against the cover",
        "fast-target": 'Target moved over 12"',
        "moved": "Shooters moved",
        "hit-and-run": "After a hit and run",
        "short-range": "Short range",
    },
)


def plan(weapons: list[Values], target: Values, situation: frozenset[str]) -> Attack:
    look_out.check(target)
    unit = checked_target("target", target["models"], target["wounds"], None, target["guards"])
    volleys = [volley(weapon, target, situation) for weapon in weapons]
    if target["rules"] & {"vehicle", "building", "indestructible", "fearless"}:
        return Attack(volleys, unit, classic.never, ["This target takes no test"])
    morale = classic.quarter_lost(unit.models, target["leadership"])
    reason = f"Tests on Ld {target['leadership']} after losing a quarter of its models or more"
    return Attack(volleys, unit, morale, [reason])


def volley(weapon: Values, target: Values, situation: frozenset[str]) -> Volley:
    rules, melee = weapon["rules"], "melee" in situation
    attacks, steps = weapon["attacks"], []
    if "indestructible" in target["rules"]:
        return Volley(weapon["name"], weapon["models"], attacks, None, ["Cannot harm it"])
    rapid = "rapid-fire" in rules and not situation & {"melee", "moved", "hit-and-run"}
    if rapid:
        attacks = attacks.doubled()
        steps.append(f"Fires {attacks} shots each: doubled by rapid fire")
    elif "rapid-fire" in rules and not melee:
        steps.append("No rapid fire: the shooters moved")
    strength = weapon["strength"].of(weapon["user_strength"], weapon["place"])
    if "thousand-sons-pistol" in rules and "short-range" in situation and not melee:
        strength += 1
        steps.append("+1 Strength: a sorcerer's pistols at short range")

    def wounding(model: Values, damage: Damage) -> tuple[Outcome, list[str]]:
        wound, saves = _saves(damage, weapon, model, situation)
        reroll = reroll_of(rules, "wound")
        hit, wounds = classic.wounding(strength, model["toughness"], wound, reroll)
        return hit, [wounds, *saves]

    hit, wounds = wounding(target, Damage(weapon["damage"]))
    attack, hits = _to_hit(hit, weapon, target, situation, rapid)
    steps += [*hits, *wounds, f"Damage {weapon['damage']}"]
    if not target["guards"]:
        return Volley(weapon["name"], weapon["models"], attacks, attack, steps)
    on_a_guard = wounding(look_out.guard(target), look_out.harm(weapon["damage"]))
    shared, lines = look_out.rolled(target, hit, *on_a_guard)
    guarded, _ = _to_hit(shared, weapon, target, situation, rapid)
    return Volley(weapon["name"], weapon["models"], attacks, guarded, steps + lines, attack)


def _to_hit(
    hit: Outcome, weapon: Values, target: Values, situation: frozenset[str], rapid: bool
) -> tuple[Outcome, list[str]]:
    rules, steps = weapon["rules"], []
    reroll = reroll_of(rules, "hit")
    if "melee" in situation:
        attack, hits = classic.melee(weapon["skill"], target["weapon_skill"], hit, reroll)
        if weapon["hit_modifier"]:
            steps.append("The hit modifier counts only when shooting")
        return attack, [*steps, hits]
    if "flamer" in rules:
        return hit, ["Hits without a roll: each attack is a model under the template"]
    skill = weapon["skill"] + ("targeter" in rules)
    if "targeter" in rules:
        steps.append(f"BS {skill}: a targeter adds 1")
    if skill > BEST_SKILL and "character" not in rules:
        skill = BEST_SKILL
        steps.append(f"Shoots at BS {skill}: the most for any model that is not a character")
    modifiers = classic.cover(situation) + applying(
        (True, weapon["hit_modifier"], "the weapon"),
        (True, target["shield_modifier"], "the shield"),
        ("fast-target" in situation, -1, "a fast target"),
        ("hit-and-run" in situation, -1, "hit and run"),
        (rapid and "veteran" not in rules, -1, "rapid fire"),
    )
    attack, hits = classic.shooting(skill, modifiers, hit, reroll)
    return attack, [*steps, hits]


def _saves(
    damage: Damage, weapon: Values, target: Values, situation: frozenset[str]
) -> tuple[Outcome, list[str]]:
    failed: Outcome = damage
    armour = target["save"] - weapon["save_modifier"]
    modifier = applying((True, weapon["save_modifier"], "the weapon"))
    steps = [explain(on("Saves", armour), classic.armour_text(target["save"]), modifier)]
    cover = _cover_save(target, situation)
    if cover < NO_ROLL:
        flamer = "flamer" in weapon["rules"]
        worse = applying(
            (flamer, -2, "a flamer"), ("blast" in weapon["rules"] and not flamer, -1, "a blast")
        )
        needs = cover - total(worse)
        failed = saving(needs, failed, "Cover save")
        result = f"Then a cover save on {needs}+" if needs < NO_ROLL else "No cover save"
        steps.append(explain(result, f"cover {cover}+", worse))
    return saving(armour, failed, "Armour save"), steps


def _cover_save(target: Values, situation: frozenset[str]) -> int:
    if "vehicle" in target["rules"] or situation & {"melee", "away-from-cover"}:
        return NO_ROLL
    terrain = 5 if "heavy-cover" in situation else 6 if "light-cover" in situation else NO_ROLL
    return min(terrain, int(target["shield_save"]))
