"""The campaign's own table rules: the classic charts, with cover saves and a few changes."""

from rulesets.core import classic, reference
from rulesets.core.ruleset import RuleSet
from rulesets.magranax import attack, builders, fight, quick

RULESET = RuleSet(
    slug="magranax",
    name="Magranax table rules",
    about="The campaign's own changes to the classic game: cover saves, buildings, hit and run.",
    weapon=attack.WEAPON,
    target=attack.TARGET,
    situation=attack.SITUATION,
    plan=attack.plan,
    attacks_leave_out=attack.LEAVES_OUT,
    example=attack.DATA["example"],
    tests=quick.TESTS,
    builders=builders.BUILDERS,
    fights=fight.RULES,
    reference=[*reference.sections(__file__), *classic.charts()],
)
