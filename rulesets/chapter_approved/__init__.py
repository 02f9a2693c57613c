"""A club's rulings for the third edition."""

from rulesets.chapter_approved import attack, dawn_assault, fight, quick, vehicles
from rulesets.core import classic, reference
from rulesets.core.reference import Entry, Section
from rulesets.core.ruleset import RuleSet

RULESET = RuleSet(
    slug="chapter-approved",
    name="Chapter Approved",
    about="Club rulings for the third edition: AP, instant death, night fighting, Dawn Assault.",
    weapon=attack.WEAPON,
    target=attack.TARGET,
    situation=attack.SITUATION,
    plan=attack.plan,
    attacks_leave_out=attack.LEAVES_OUT,
    example=attack.DATA["example"],
    melee_weapons=["scythes"],
    tests=quick.TESTS,
    builders=vehicles.BUILDERS,
    fights=fight.RULES,
    reference=[
        Section("Dawn Assault", [Entry(*part) for part in dawn_assault.SET_UP]),
        *reference.sections(__file__),
        vehicles.TABLE,
        *classic.charts(),
    ],
)
