"""Eragorn, a skirmish game of duels, exhaustion and magic."""

from rulesets.core import reference
from rulesets.core.ruleset import RuleSet
from rulesets.eragorn import attack, builders, duel, profiles, quick

RULESET = RuleSet(
    slug="eragorn",
    name="Eragorn",
    about="A skirmish game with its own wound chart, duels, exhaustion and spells.",
    weapon=attack.WEAPON,
    target=attack.TARGET,
    situation=attack.SITUATION,
    plan=attack.plan,
    attacks_leave_out=attack.LEAVES_OUT,
    example=profiles.DATA["example"],
    attackers=profiles.ATTACKERS,
    tests=quick.TESTS,
    builders=builders.BUILDERS,
    fights=duel.RULES,
    reference=[*reference.sections(__file__), *profiles.TABLES],
)
