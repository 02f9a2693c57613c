"""A unit's shooting, or its blows in one round of melee."""

from dataclasses import replace

from rulesets.core import classic, fields, limits
from rulesets.core.allocation import Volley
from rulesets.core.attack import Attack, Morale, Nerve, checked_target
from rulesets.core.errors import BadInput
from rulesets.core.fields import Strength, Values
from rulesets.core.ruleset import Profile
from rulesets.core.steps import (
    Damage,
    Modifiers,
    Outcome,
    Step,
    applying,
    explain,
    on,
    reroll_of,
    saving,
    step,
    total,
)
from rulesets.total_realism import armoury, formations, kit
from rulesets.total_realism.template import Template

MOST_BOLTS = 50
LEAVES_OUT = (
    "A war machine's misfires and scatter. Count the hits under a template, and enter those.",
    "Special ammunition and flaming attacks, which the armoury gives no rules for.",
    "Flanks, and the hits that stakes give to charging mounts.",
)
CHARGE_ATTACKS = fields.number("charge_attacks", "+Attacks charging", 0, 3, 0)
WEAPON = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.ATTACKS,
        classic.SKILL,
        fields.number("user_strength", "Wielder's S", 1, 20, 3),
        fields.strength("strength", "Strength", Strength(1, 0)),
        fields.number("save_modifier", "Save modifier", -10, 0, 0),
        classic.DAMAGE,
        fields.strength("short_strength", "S, short range", None, hint="the same"),
        fields.number("short_save_modifier", "Modifier, short", -10, 0, None, hint="the same"),
        fields.number("charge_bonus", "+S charging", 0, 5, 0),
        fields.number("first_round_bonus", "+S in round 1", 0, 5, 0),
        CHARGE_ATTACKS,
        fields.flags("rules", "Rules", armoury.RULES),
    ],
    armoury.WEAPONS,
)
WOUNDS = fields.number("wounds", "Wounds", 1, 10, 1)
TARGET = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.TOUGHNESS,
        WOUNDS,
        classic.WEAPON_SKILL,
        classic.LEADERSHIP,
        fields.number("ranks", "Ranks deep", 1, 20, 1),
        fields.number("under_volley", "Under a volley", 0, limits.MODELS, None, hint="models"),
        fields.number("under_scatter", "If it scatters", 0, limits.MODELS, 0),
        *kit.FIELDS,
        fields.flags("rules", "Rules", {**formations.FIELD.choices, "monster": "Monster"}),
    ]
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {"melee": "Melee", "long-range": "Long range"}
    | classic.COVER
    | {
        "moved": "Shooters moved",
        "drill-fire": "Drill fire",
        "volley-fire": "Volley fire",
        "first-round": "First round",
        "charging": "Attacker charged",
        "charged": "Attacker was charged",
    },
)


def plan(weapons: list[Values], target: Values, situation: frozenset[str]) -> Attack:
    kit.check(target, "target")
    formations.check_walls(_armed_for_its_wall(target), "target")
    mount_wounds = kit.mount_wounds(target)
    unit = checked_target("target", target["models"], target["wounds"], None, mount_wounds)
    if "melee" in situation:
        blows = [volley(weapon, target, situation) for weapon in weapons]
        reason = "Break tests are left out here. The Fight page and the test for a combat have them"
        return Attack(blows, unit, classic.never, [reason])
    formations.check_fire(weapons, situation)
    _check_bolts(weapons, target)
    volleys = [_shots(weapon, target, situation) for weapon in weapons]
    fired = [weapon for weapon, made in zip(weapons, volleys, strict=True) if made.models]
    return Attack(volleys, unit, *_panic(fired, target))


def _armed_for_its_wall(target: Values) -> Values:
    """A target strikes no blows, so spearmen need not name their weapon in place of the default."""
    unnamed = (target["weapon"], target["mount"]) == ("handweapon", "none")
    return target | {"weapon": "spear"} if unnamed else target


def _check_bolts(weapons: list[Values], target: Values) -> None:
    piercing = [each for each in weapons if "pierces-ranks" in each["rules"]]
    bolts = sum(each["models"] * each["attacks"].highest for each in piercing)
    if target["ranks"] > 1 and bolts > MOST_BOLTS:
        raise BadInput(
            "weapons", f"can shoot {bolts:,} bolts through ranks; the limit is {MOST_BOLTS}"
        )


def _shots(weapon: Values, target: Values, situation: frozenset[str]) -> Volley:
    if "volley-fire" in situation:
        return _under_the_template(weapon, target, situation)
    if "pierces-ranks" in weapon["rules"]:
        return _through_the_ranks(weapon, target, situation)
    return volley(weapon, target, situation)


def _under_the_template(weapon: Values, target: Values, situation: frozenset[str]) -> Volley:
    if target["under_volley"] is None:
        cause = "is needed for volley fire: count the models that the large template would cover"
        raise BadInput("target.under_volley", cause)
    for key in ("under_volley", "under_scatter"):
        if target[key] > target["models"]:
            raise BadInput(f"target.{key}", f"is more than the unit's {target['models']} models")
    hits = volley(weapon | {"rules": weapon["rules"] | {"automatic"}}, target, situation)
    template = Template(target["under_volley"], target["under_scatter"])
    templates = weapon["models"] if "siege" in weapon["rules"] else 1
    return replace(hits, models=templates, attacks=template, steps=template.steps() + hits.steps)


def _through_the_ranks(weapon: Values, target: Values, situation: frozenset[str]) -> Volley:
    """A bolt that slays goes on into the next rank, at 1 less Strength each time."""
    bolt = last = volley(weapon, target, situation)
    strength, *_ = _force(weapon, target, situation)
    ranks = min(target["ranks"], target["models"], strength)
    for rank in range(1, ranks):
        slowed = {"strength": Strength(0, strength - rank), "short_strength": None}
        slowed_bolt = weapon | slowed | {"rules": weapon["rules"] | {"automatic"}}
        last.behind = volley(slowed_bolt, target, situation, f", rank {rank + 1}")
        last = last.behind
        needs = classic.wound_needs(strength - rank, target["toughness"])
        wounds = explain(on("Wounds", needs), f"S{strength - rank}")
        bolt.steps.append(f"If that slays, rank {rank + 1} is hit. {wounds}")
    if target["ranks"] == 1:
        bolt.steps.append("Pierces ranks once you enter how many ranks deep the target stands")
    return bolt


def volley(weapon: Values, target: Values, situation: frozenset[str], rank: str = "") -> Volley:
    """`rank` is added to the name of each roll."""
    rules, melee = weapon["rules"], "melee" in situation
    if "move-or-fire" in rules and "moved" in situation and not melee:
        return Volley(weapon["name"], 0, weapon["attacks"], None, ["Cannot fire after moving"])
    strength, worse, steps = _force(weapon, target, situation)
    against: kit.Against = "missiles"
    if melee or rules & {"blackpowder", "siege"}:
        against = "melee" if melee else "blackpowder"

    def wound(
        toughness: int, armour: int, better: Modifiers, mount: bool
    ) -> tuple[Outcome, list[str]]:
        whose = rank + (", mount" if mount else "")
        needs = armour - total(better + worse)
        saves = explain(on("Saves", needs), classic.armour_text(armour), better + worse)
        if "no-armour-save" in rules:
            needs, saves = fields.NO_ROLL, "No armour save"
        wounded = saving(needs, Damage(weapon["damage"], to_mount=mount), f"Save{whose}")
        outcome, wounds = classic.wounding(strength, toughness, wounded, name=f"To wound{whose}")
        return outcome, [f"Mount. {text}" if mount else text for text in (wounds, saves)]

    rider, wounding = wound(target["toughness"], *kit.rider_save(target, against), mount=False)
    attack, hits = _to_hit(weapon, target, situation, rider)
    on_foot = attack
    if target["mount"] != "none":
        toughness = armoury.MOUNTS[target["mount"]]["t"]
        mount, mount_steps = wound(toughness, kit.mount_save(target), [], mount=True)
        low = 4 if "horse-trap" in rules and melee else 3
        struck = Step(f"Rider struck{rank}", low + 1, [mount] * low + [rider] * (6 - low))
        attack, _ = _to_hit(weapon, target, situation, struck)
        wounding = [f"Strikes the mount on 1–{low}, while it lives", *wounding, *mount_steps]
    steps += [hits, *wounding, f"Damage {weapon['damage']}"]
    attacks = weapon["attacks"]
    more = applying(
        ("two-weapons" in rules, 1, "the second weapon"),
        (_charges(target, situation), weapon["charge_attacks"], "the charge"),
    )
    if melee and more:
        attacks = attacks.add(total(more))
        steps.insert(0, explain(f"Attacks {attacks}", str(weapon["attacks"]), more))
    return Volley(weapon["name"], weapon["models"], attacks, attack, steps, on_foot)


def _charges(target: Values, situation: frozenset[str]) -> bool:
    """Whether the attacker has the bonuses of a charge, which stakes take away."""
    return "charging" in situation and "stakes" not in target["rules"]


def _force(
    weapon: Values, target: Values, situation: frozenset[str]
) -> tuple[int, Modifiers, list[str]]:
    """The attack's strength, its save modifiers, and the steps that explain that strength."""
    rules, wielder = weapon["rules"], weapon["user_strength"]
    strength, modifier = weapon["strength"].of(wielder, weapon["place"]), weapon["save_modifier"]
    piercing = ("armour-piercing" in rules, -1, "Armour Piercing")
    if "melee" not in situation:
        if "long-range" not in situation:
            if weapon["short_strength"]:
                strength = weapon["short_strength"].of(wielder, weapon["place"])
            if weapon["short_save_modifier"] is not None:
                modifier = weapon["short_save_modifier"]
        # A war machine has no armour reduction figure, so its Strength does that work.
        crushing = (
            "siege" in rules and not modifier and strength > 3,
            3 - strength,
            f"S{strength}",
        )
        return strength, applying(crushing, (True, modifier, "the weapon"), piercing), []
    large = target["mount"] != "none" or "monster" in target["rules"]
    opening = situation & {"first-round", "charging", "charged"}
    bonuses = applying(
        (_charges(target, situation), weapon["charge_bonus"], "the charge"),
        (opening, weapon["first_round_bonus"], "the first round"),
        ("horse-trap" in rules and "charged" in situation and large, 1, "Horse Trap"),
    )
    steps = [explain(f"S{strength + total(bonuses)}", f"S{strength}", bonuses)] if bonuses else []
    strength += total(bonuses)
    crushing = (strength > 3, 3 - strength, f"S{strength}")
    return strength, applying(crushing, piercing, (True, modifier, "the weapon")), steps


def _to_hit(
    weapon: Values, target: Values, situation: frozenset[str], hit: Outcome
) -> tuple[Outcome, str]:
    rules = weapon["rules"]
    reroll = reroll_of(rules, "hit")
    if "automatic" in rules:
        return hit, "Hits without a roll: each attack is a hit that you counted"
    if "melee" in situation:
        if "spear-wall" in target["rules"] and "spear-breaker" not in rules:
            reason = explain(on("Hits", 6, reroll=reroll), "a spear wall")
            return step("To hit", 6, hit, reroll=reroll), reason
        return classic.melee(weapon["skill"], target["weapon_skill"], hit, reroll)
    modifiers = classic.cover(situation) + applying(
        ("long-range" in situation, -1, "long range"),
        ("multiple-shots" in rules and weapon["attacks"].highest > 1, -1, "multiple shots"),
        ("moved" in situation and "side-weapon" not in rules, -1, "moving"),
        ("drill-fire" in situation, -1, "drill fire"),
    )
    return classic.shooting(weapon["skill"], modifiers, hit, reroll)


def _panic(weapons: list[Values], target: Values) -> tuple[Morale, list[str]]:
    def five_have(rule: str) -> bool:
        return sum([weapon["models"] for weapon in weapons if rule in weapon["rules"]]) >= 5

    mounted, models, leadership = target["mount"] != "none", target["models"], target["leadership"]
    if five_have("bounce") and models > 1 and not mounted and "monster" not in target["rules"]:
        return lambda *_: Nerve(leadership), [f"Bounce: a panic test on Ld {leadership}, always"]
    if five_have("blackpowder"):
        nerve = Nerve(leadership - mounted)
        reason = f"Blackpowder: a panic test on Ld {nerve.most} after any loss"
        return classic.any_loss(nerve), [reason]
    reason = f"A panic test on Ld {leadership} after losing a quarter of its models or more"
    return classic.quarter_lost(models, leadership), [reason]
