"""The Vengis Accords, edition 8, version 1.0: edition 9 with other cover, and armour facings."""

from dataclasses import replace

from rulesets import vengis_9
from rulesets.core import reference
from rulesets.vengis_8 import activation, attack, fight, quick
from rulesets.vengis_9 import codex

RULESET = replace(
    vengis_9.RULESET,
    slug="vengis-8",
    name="Vengis Accords, edition 8",
    about="The earlier Accords: deeper cover, armour facings and activation by Leadership.",
    target=attack.TARGET,
    situation=attack.SITUATION,
    plan=attack.plan,
    tests=[*vengis_9.RULESET.tests, *quick.TESTS, activation.TEST],
    builders=fight.BUILDERS,
    fights=fight.RULES,
    reference=[*reference.sections(__file__), *codex.REFERENCE],
)
