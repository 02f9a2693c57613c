from rulesets.core import classic
from rulesets.core.chance import two_d6_at_most
from rulesets.core.fields import Values
from rulesets.core.ruleset import QuickTest, Result


def _dig_in(values: Values) -> Result:
    return Result({"gains-the-bonus": two_d6_at_most(values["leadership"])})


TESTS = [
    QuickTest(
        "dig-in",
        "Dig in or reinforce",
        "Digging in under fire, or reinforcing a position in cover, takes a Leadership test.",
        [classic.LEADERSHIP],
        _dig_in,
    )
]
