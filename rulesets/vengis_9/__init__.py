"""The Vengis Accords, edition 9, version 1.1."""

from rulesets.core import reference
from rulesets.core.ruleset import RuleSet
from rulesets.vengis_9 import attack, builders, codex, fight, profiles, quick

RULESET = RuleSet(
    slug="vengis-9",
    name="Vengis Accords, edition 9",
    about="House rules with re-rolled saves in cover, and codexes for Aeldari and Space Wolves.",
    weapon=profiles.WEAPON,
    target=profiles.TARGET,
    situation=profiles.SITUATION,
    plan=attack.plan,
    attacks_leave_out=attack.LEAVES_OUT,
    example=codex.DATA["example"],
    melee_weapons=[slug for slug, weapon in codex.WEAPONS.items() if "range" not in weapon],
    attackers=builders.ATTACKERS,
    tests=quick.TESTS,
    builders=builders.BUILDERS,
    fights=fight.RULES,
    reference=[*reference.sections(__file__), *codex.REFERENCE],
)
