"""Shots at a charge, models that strike last, and edition 8's order of blows."""

import pytest

import rulesets
from tests.rulesets.by_hand import close, plus
from tests.rulesets.by_model import fresh, melee, struck

NINE, EIGHT = rulesets.get("vengis-9"), rulesets.get("vengis-8")
BLADE = {"skill": 3, "strength": 4}
HAMMER = {"from": "thunder-hammer", "skill": 3, "user_strength": 4}
BLADE_BLOWS = {"blows": [{1: plus(3) * plus(4)}]}
HAMMER_BLOWS = {"blows": [{3: plus(4) * plus(2)}], "mortal": True, "dazes": True}


def order(charger, active):
    def waits(model, dazed):
        return dazed or model.get("last", False)

    def steps(number):
        opener = active if number else charger
        return [
            lambda side, model, dazed, now=(who, late): (side, waits(model, dazed)) == now
            for late in (False, True)
            for who in (opener, 1 - opener)
        ]

    return steps


def side(weapons, wounds=1, **more):
    return {"toughness": 4, "wounds": wounds, "weapons": weapons} | more


@pytest.mark.parametrize(("fire", "hits"), [("overwatch", 4), ("defensive-fire", 6)])
@pytest.mark.parametrize("ruleset", [NINE, EIGHT], ids=["9", "8"])
def test_chargers_are_shot_at_before_they_strike(ruleset, fire, hits):
    sides = [[BLADE_BLOWS | {"wounds": 1}] * 3, [BLADE_BLOWS | {"wounds": 1}] * 2]
    shots = struck(fresh(sides[1]), [{"blows": [{1: plus(hits) * plus(3)}]}] * 3)
    start = {(fresh(sides[0]), state): p for state, p in shots.items()}
    guns = [{"models": 3, "skill": 3, "strength": 5}]
    asked = [side([BLADE | {"models": 3}], guns=guns), side([BLADE | {"models": 2}])]
    result = ruleset.fight({"sides": asked, "charger": "second", "fire": fire, "rounds": 3})
    assert result.endings.tolist() == close(melee(sides, order(1, 0), 3, start)[0])


@pytest.mark.parametrize("gun", [BLADE | {"rules": ["rapid-fire"]}, {"from": "frag-grenade"}])
def test_only_pistols_and_assault_weapons_have_defensive_fire(gun):
    question = {"sides": [side([BLADE]), side([BLADE], guns=[gun])]}
    assert NINE.fight(question | {"fire": "defensive-fire"}).wins == NINE.fight(question).wins


@pytest.mark.parametrize(("models", "shown"), [(5, ["3 × Gun 1", "2 × Gun 2"]), (2, ["2 × Gun 2"])])
def test_a_gun_with_no_number_of_models_goes_to_the_rest(models, shown):
    shooters = side([BLADE | {"models": models}], guns=[BLADE, BLADE | {"models": 2}])
    steps = NINE.fight({"sides": [side([BLADE]), shooters], "fire": "overwatch"}).steps
    assert [name for name, _ in steps if "Gun" in name] == [
        f"Second side: {each}, before the charge" for each in shown
    ]


def test_overwatch_says_that_boltguns_are_left_out():
    def says_so(fire):
        left_out = NINE.fight(NINE.fights.example | {"fire": fire}).leaves_out
        return any("boltguns" in line for line in left_out)

    assert says_so("overwatch") and not says_so("none")


def test_the_steps_tell_a_packs_blows_from_its_leaders():
    headings = [heading for heading, _ in NINE.fight(NINE.fights.example).steps]
    assert "Bloodclaws: 4 × Astartes chainsword, in round 1" in headings
    assert "Bloodclaws: 1 × Astartes chainsword, in round 1" in headings


@pytest.mark.parametrize(("options", "field"), [({}, "guns"), ({"charger": "neither"}, "fire")])
def test_overwatch_needs_guns_and_a_charge(options, field):
    with pytest.raises(rulesets.BadInput, match=f"{field}:"):
        NINE.fight({"sides": [side([BLADE])] * 2, "fire": "overwatch"} | options)


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize("enemy_hammer", [False, True])
def test_a_model_that_survives_a_thunder_hammer_strikes_last_in_the_next_round(
    active, enemy_hammer
):
    slow = BLADE | {"rules": ["strikes-last"]}
    ours = [HAMMER_BLOWS | {"wounds": 2}, BLADE_BLOWS | {"wounds": 2}]
    ours.append(BLADE_BLOWS | {"wounds": 2, "last": True})
    theirs = [BLADE_BLOWS | {"wounds": 4}, (HAMMER_BLOWS if enemy_hammer else BLADE_BLOWS).copy()]
    theirs[1]["wounds"] = 5
    asked = [
        side([HAMMER, BLADE, slow], 2),
        side([BLADE, HAMMER if enemy_hammer else BLADE], 4, leader_wounds=5),
    ]
    result = NINE.fight({"sides": asked, "active": ["first", "second"][active], "rounds": 5})
    assert result.endings.tolist() == close(melee([ours, theirs], order(0, active), 5)[0])


@pytest.mark.slow
def test_a_long_unit_is_dazed_model_after_model():
    """Its moves are kept as repeating blocks, and not as a whole matrix."""
    hammers = {**HAMMER_BLOWS, "blows": HAMMER_BLOWS["blows"] * 6, "wounds": 30}
    asked = [side([BLADE | {"models": 17}], 2), side([HAMMER | {"attacks": 6}], 30)]
    sides = [[BLADE_BLOWS | {"wounds": 2}] * 17, [hammers]]
    result = NINE.fight({"sides": asked, "charger": "second", "rounds": 2})
    assert result.endings.tolist() == close(melee(sides, order(1, 0), 2)[0])
    assert result.endings[1, :2].min() > 0


def test_a_unit_too_large_to_follow_its_dazed_model_says_so():
    asked = [side([BLADE], 100, name="Titan"), side([HAMMER], 2)]
    assert "Titan is too large" in NINE.fight({"sides": asked, "rounds": 2}).leaves_out[0]


@pytest.mark.parametrize(
    ("options", "leadership", "first_wins"),
    [
        ({}, 9, 3 / 5),
        ({"order": "leadership"}, 9, 2 / 5),
        ({"order": "leadership"}, 7, 3 / 5),
        ({"order": "leadership", "active": "second"}, 6, 3 / 5),
    ],
)
def test_edition_8_may_order_blows_by_leadership(options, leadership, first_wins):
    # Each blow kills one time in three, so whoever strikes first wins 1/3 / (1 - 4/9).
    sides = [side([BLADE]), side([BLADE], leadership=leadership)]
    assert EIGHT.fight({"sides": sides, "charger": "neither"} | options).wins[0] == close(
        first_wins
    )


def test_two_of_the_same_unit_are_told_apart():
    order_of_blows = dict(NINE.fight({"sides": [{"from": "bloodclaws"}] * 2}).steps)["Order"]
    assert order_of_blows[0] == "Round 1: Bloodclaws (first side) first, charging"


def test_bloodclaws_follow_the_datasheet_of_version_1_1():
    ships = {"transport": "stormwolf", "second_transport": "stormfang", "transport_points": 200}
    assert NINE.build("bloodclaws", ships | {"models": 10}).points == 350
    with pytest.raises(rulesets.BadInput, match="needs a unit of 10 models"):
        NINE.build("bloodclaws", ships | {"models": 9})


@pytest.mark.parametrize("unit", ["bloodclaws", "grey-hunters"])
def test_a_second_transport_needs_a_first(unit):
    with pytest.raises(rulesets.BadInput, match="second_transport: needs a first transport"):
        NINE.build(unit, {"models": 10, "second_transport": "rhino"})
