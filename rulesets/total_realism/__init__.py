"""Total Realism, an armoury for a fantasy battle game."""

from rulesets.core import classic, reference
from rulesets.core.ruleset import RuleSet
from rulesets.total_realism import armoury, attack, builders, fight, quick

RULESET = RuleSet(
    slug="total-realism",
    name="Total Realism",
    about="A fantasy armoury: pikes, plate, blackpowder, cavalry, war machines and formations.",
    weapon=attack.WEAPON,
    target=attack.TARGET,
    situation=attack.SITUATION,
    plan=attack.plan,
    attacks_leave_out=attack.LEAVES_OUT,
    example=armoury.DATA["example"],
    melee_weapons=armoury.MELEE_WEAPONS,
    tests=quick.TESTS,
    builders=builders.BUILDERS,
    fights=fight.RULES,
    reference=[*reference.sections(__file__), *armoury.TABLES, *classic.charts()],
)
