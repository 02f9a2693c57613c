"""Quick tests that several rule sets share."""

from rulesets.core import classic, fields
from rulesets.core.attack import Nerve
from rulesets.core.fields import Values
from rulesets.core.ruleset import QuickTest, Result

REROLL = fields.flags("rules", "Rules", {"reroll": "Re-roll a failure"})


def _leadership(values: Values) -> Result:
    failure = Nerve(values["leadership"] + values["modifier"], "reroll" in values["rules"]).failure
    return Result({"passes": 1 - failure, "fails": failure})


LEADERSHIP_TEST = QuickTest(
    "leadership",
    "Leadership",
    "Passed on 2D6 equal to Leadership or under it.",
    [
        classic.LEADERSHIP,
        fields.number("modifier", "Modifier", -10, 10, 0),
        REROLL,
    ],
    _leadership,
)
