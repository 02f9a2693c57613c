import re
from pathlib import Path

import pytest

import rulesets
from tests.rulesets.test_offered import offered

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = re.findall(r"```python\n(.*?)```", (DOCS / "dice.md").read_text("utf-8"), re.DOTALL)
QUESTIONS, ANSWERS = (DOCS / "dice-keys.md").read_text("utf-8").split("## The tests' answers")


@pytest.mark.parametrize("number", [0, 1])
def test_the_manuals_examples_run_and_their_assertions_hold(number):
    assert "assert " in EXAMPLES[number]
    exec(EXAMPLES[number], {})


def test_the_manuals_rule_set_says_that_it_has_no_tests():
    exec(EXAMPLES[1], defined := {})
    with pytest.raises(rulesets.BadInput, match="test: brawl has no tests"):
        defined["RULESET"].test("charge", {})


def test_the_manual_lists_exactly_the_keys_that_questions_take():
    taken = set()
    for ruleset in rulesets.RULESETS.values():
        profiles, fields = [ruleset.weapon, ruleset.target], [ruleset.situation]
        if ruleset.fights:
            profiles += filter(None, [ruleset.fights.side, ruleset.fights.weapon])
            fields += ruleset.fights.options
        for form in (*profiles, *ruleset.tests, *ruleset.builders):
            fields += form.fields
        taken |= {word for field in fields for word in (field.key, *field.choices)}
        taken |= {slug for profile in profiles for slug in profile.presets}
    rows = re.findall(r"^\| (?!In \|).*? \| (.*) \|$", QUESTIONS.partition("\n## ")[2], re.M)
    listed = set(re.findall(r"[\w-]+", re.sub(r"no keys| = [^ ,]+", "", " ".join(rows))))
    assert listed - {"weapons", "guns"} == taken


def test_the_manual_lists_exactly_the_keys_of_the_tests_answers():
    given = {word for place, word in offered() if place.endswith((", chances", ", facts"))}
    rows = re.findall(r"^\| [^|]* \| `[\w-]+` \|([^|]*\|[^|]*)\|", ANSWERS, re.M)
    assert set(re.findall(r"[\w-]+", " ".join(rows))) == given
