"""What docs/dice.md promises to keep. Words may be added to offered.txt, and none may leave it."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

import rulesets
from rulesets.core.fields import REQUIRED

LINES = Path(__file__).with_name("offered.txt").read_text("utf-8").splitlines()
PROMISED = {
    (place, word)
    for line in LINES
    for place, _, words in [line.partition(": ")]
    for word in words.split()
}
VENGIS = rulesets.get("vengis-9")
ATTACK = {"weapons": [{"from": "fusion-gun"}], "target": {"from": "grey-hunters"}}
FIGHT = {"sides": [{"from": "bloodclaws"}, {"from": "avatar"}]}
# Answers with a key that the test's defaults do not bring out.
FURTHER = {"warp-jump": {"points": 10}, "fall-back": {"pursuit": "sweep"}}


def words_of(fields, presets=()):
    """`key*` must be given, `key=3` has a default, and `key/slug` is one of its choices."""
    for field in fields:
        if field.default is REQUIRED:
            yield f"{field.key}*"
        elif field.default is None or field.optional or field.kind in ("flags", "words"):
            yield field.key
        else:
            yield f"{field.key}={field.default}"
        yield from (f"{field.key}/{slug}" for slug in field.choices)
    yield from (f"from/{slug}" for slug in presets)


def forms(ruleset):
    yield "weapon", words_of(ruleset.weapon.fields, ruleset.weapon.presets)
    yield "target", words_of(ruleset.target.fields, ruleset.target.presets)
    yield "attack", words_of([ruleset.situation])
    if fights := ruleset.fights:
        yield "fight", words_of(fights.options)
        yield "side", words_of(fights.side.fields, fights.side.presets)
        if fights.weapon and fights.weapon is not ruleset.weapon:
            yield "side's weapon", words_of(fights.weapon.fields, fights.weapon.presets)
    for builder in ruleset.builders:
        yield f"unit {builder.slug}", words_of(builder.fields)
    for test in ruleset.tests:
        yield f"test {test.slug}", words_of(test.fields)
        for values in ({}, FURTHER.get(test.slug, {})):
            answer = ruleset.test(test.slug, values)
            yield f"test {test.slug}, chances", answer.chances
            yield f"test {test.slug}, facts", answer.facts


def offered():
    return [
        (f"{slug} {form}", word)
        for slug, ruleset in rulesets.RULESETS.items()
        for form, words in forms(ruleset)
        for word in words
    ]


def test_no_key_default_or_choice_is_dropped():
    assert sorted(PROMISED - set(offered())) == []


def test_every_key_default_and_choice_is_written_down():
    assert sorted(set(offered()) - PROMISED) == []


def test_the_packages_names():
    assert {"BadInput", "DEFAULT", "Dice", "RULESETS", "RuleSet", "answer", "get"} <= {
        *rulesets.__all__
    }
    assert isinstance(rulesets.RULESETS[rulesets.DEFAULT], rulesets.RuleSet)
    with pytest.raises(ValueError) as refused:
        rulesets.get(slug="chess")
    assert isinstance(refused.value, rulesets.BadInput)
    assert refused.value.field == "ruleset" and "chess" in refused.value.cause
    for form in (VENGIS, *VENGIS.tests, *VENGIS.builders):
        assert form.slug and form.name and form.about
    for field in (*VENGIS.tests[0].fields, *VENGIS.builders[1].fields):
        assert field.key and field.label and field.choices is not None


@pytest.mark.parametrize(
    ("question", "answer", "keys"),
    [
        (
            ATTACK,
            VENGIS.odds(question=ATTACK),
            "slain at_least mean mean_wounds wipe_out morale_failure risks steps",
        ),
        (
            FIGHT,
            VENGIS.fight(question=FIGHT),
            "wins draw unfinished broken got_away mean_rounds endings slain steps leaves_out",
        ),
        (
            {"test": "advance"},
            VENGIS.test(slug="advance", values={}),
            "chances facts spread spread_of",
        ),
        (
            {"unit": "avatar"},
            VENGIS.build(slug="avatar", values={}),
            "name role models points details",
        ),
    ],
)
def test_an_answer_has_the_same_keys_as_data_and_as_attributes(question, answer, keys):
    data = rulesets.answer(question={"ruleset": "vengis-9", "about": "A note"} | question)
    rows = {
        "steps": ("name", "lines"),
        "details": ("name", "text"),
        "endings": ("first", "second", "draw"),
    }
    for key in keys.split():
        value = data[key]
        if key in rows:
            value = [[row[column] for column in rows[key]] for row in value]
        np.testing.assert_equal(getattr(answer, key), value)


@pytest.mark.parametrize(
    ("slug", "situation", "risk"),
    [("chapter-approved", ["night"], "pinned"), ("eragorn", [], "flees")],
)
def test_the_risks(slug, situation, risk):
    ruleset = rulesets.get(slug)
    assert ruleset.odds(ruleset.example | {"situation": situation}).risks[risk] > 0


def test_a_rolled_attacks_names():
    question = {
        "weapons": [{"name": "Bombs", "models": 99, "strength": 9}],
        "target": {"toughness": 1},
    }
    rolled = VENGIS.roll(question=question, random=Random(1))
    assert (rolled.slain, rolled.wounds, rolled.morale_failed) == (1, 1, False)
    [volley] = rolled.volleys
    assert (volley.name, volley.attacks, volley.slain) == ("Bombs", 99, 1)
    hits = volley.throws[0]
    assert (hits.name, hits.needs, len(hits.faces)) == ("To hit", 3, 99)


def test_the_names_of_dice():
    dice = rulesets.Dice.parse(text="D2+1")
    assert dice.totals() == {2: 0.5, 3: 0.5} and dice.chances().tolist() == [0, 0, 0.5, 0.5]
    total, [face] = dice.roll(random=Random(1))
    assert total == face + 1


@pytest.mark.parametrize(
    "address",
    [
        "vengis-9/?a.name=X&a.points=9&a1.models=2&a1.strength=4&a1.rules=bolt&a1.rules=melta"
        "&a2.models=1&a2.strength=5&b.situation=melee&b1.models=1&b1.strength=6"
        "&c1.models=1&c1.strength=7&d1.models=1&d1.strength=8"
        "&t.models=3&t.toughness=4&situation=dug-in&roll=b&seed=7",
        "vengis-9/fight/?a.toughness=4&a1.models=1&a1.strength=4"
        "&b.toughness=3&b1.models=2&b1.strength=5&charger=second",
        "vengis-9/tests/charge/?distance=9",
        "vengis-9/build/bloodclaws/?models=7",
        "vengis-9/reference/?q=cover",
    ],
)
def test_a_shared_address_is_answered_and_kept(client, address):
    response = client.get(f"/odds/{address}", headers={"HX-Request": "true"})
    assert response["HX-Replace-Url"] == f"/odds/{address}"
    assert "data-invalid" not in response.text
