"""Rule 10.1: a battle roster against its briefing."""

import pytest

from battles.models import Fielding, Unit
from battles.rosters.exceptions import exceptions_of
from battles.rosters.limits import check_roster
from campaign.data.factions import FACTIONS
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.battle.briefing import Side
from campaign.engine.state.attack import Boost, BoostKind
from campaign.engine.state.board import Bonus
from campaign.engine.state.factions import Role
from campaign.models import Army, Campaign, Faction

ME, FRIEND, OTHER = (Army(pk=n, number=n, name=f"Army {n}") for n in (1, 2, 3))


def exceptions(slug):
    faction = FACTIONS[slug]
    row = Faction(basic=faction.forces[Role.BASIC], **faction.ability_numbers)
    return exceptions_of(Army(faction=row, campaign=Campaign()))


def unit(role, exception="", name="A", points=10, full_strength=5, fielded=None, owner=ME):
    profile = {
        "role": role,
        "exception": exception,
        "points": points,
        "full_strength": full_strength,
        "borrowed": owner != ME,
    }
    return Fielding(unit=Unit(name=name, army=owner), fielded=fielded or full_strength, **profile)


def warnings(faction, *units, elites=0, support=0, loans=()):
    side = Side(1, 500, 0, 1, elites, support, 0, 0, 0, 0, [])
    return check_roster(units, side, loans, exceptions(faction)).warnings


def test_what_is_over_the_limit_is_named():
    bosses = [unit("primary_hq", name=name, points=255) for name in ("Grok", "Zug")]
    assert warnings("orks", *bosses) == [
        "Points: 510 picked, 500 allowed (10 points over).",
        "Primary HQ: 2 picked, 1 allowed (Grok and Zug).",
    ]


def test_secondary_hq_and_basic_are_unlimited_and_the_points_may_be_met_exactly():
    assert warnings("orks", *[unit("secondary_hq"), unit("basic")] * 25) == []


def test_a_depleted_unit_costs_its_share_rounded_up():
    assert unit("basic", points=100, full_strength=3, fielded=1).cost == 34
    assert warnings("orks", unit("basic", points=1000, full_strength=10, fielded=5)) == []


@pytest.mark.parametrize(
    ("faction", "exception", "role"),
    [
        ("imperial-guard", "transport", "support"),
        ("orks", "transport", "support"),
        ("dark-eldar", "transport", "support"),
        ("dark-eldar", "bikes", "elites"),
        ("chaos", "bikes", "support"),
        ("space-marines", "bikes", "elites"),
        ("chaos", "blessed", "elites"),
        ("space-marines", "veterans", "elites"),
    ],
)
def test_one_such_unit_is_basic_and_a_second_takes_a_choice(faction, exception, role):
    one = unit(role, exception)
    assert warnings(faction, one) == []
    assert warnings(faction, one, one) == [f"{role.title()}: 1 picked, 0 allowed (A)."]
    assert len(warnings(faction, *[unit("basic", exception)] * 2)) == 1
    assert len(warnings("tau", one)) == 1


def test_the_one_basic_unit_is_the_one_that_would_be_over():
    bikes = [unit("elites", "bikes"), unit("support", "bikes")]
    assert warnings("chaos", *bikes, elites=1) == warnings("chaos", *bikes, support=1) == []


@pytest.mark.parametrize(
    ("exception", "role"), [("terminators", "elites"), ("dreadnought", "support")]
)
def test_chapter_mastery_needs_the_choice_but_does_not_use_it_and_covers_one_unit(exception, role):
    units, choice = [unit(role, exception), unit(role)], {role: 1}
    assert len(warnings("space-marines", units[0])) == 1
    assert warnings("space-marines", *units, **choice) == []
    assert len(warnings("space-marines", *units, unit("elites", "veterans"), **choice)) == 1


def test_mobile_jetbikes_take_no_support_choice():
    jetbikes = [unit("support", "jetbikes")] * 3
    assert warnings("eldar", *jetbikes, unit("support", name="Vyper")) == [
        "Support: 1 picked, 0 allowed (Vyper)."
    ]


def test_half_of_the_guards_squads_may_be_veterans():
    veterans, squad, tank = (
        unit("basic", ExceptionKind.VETERAN_SQUAD),
        unit("basic"),
        unit("basic", full_strength=1),
    )
    assert warnings("imperial-guard", veterans, veterans, squad) == []
    assert warnings("imperial-guard", veterans, veterans, tank) == [
        "Veteran squads: 2 picked, 1 allowed (A and A)."
    ]


def test_a_borrowed_choice_is_only_for_a_unit_of_the_lenders():
    loans = [Boost(1, BoostKind.LOAN, Bonus(elites=1), lender=n) for n in (2, 3)]
    theirs, one_loan = unit("elites", owner=FRIEND), {"elites": 1, "loans": loans[:1]}
    assert warnings("tau", theirs, **one_loan) == []
    assert warnings("tau", unit("elites", "ally"), **one_loan) == []
    assert warnings("tau", unit("elites"), **one_loan) == ["Elites: 1 picked, 0 allowed (A)."]
    assert warnings("tau", unit("elites", "ally"), elites=1) == [
        "Borrowed Elites: 1 picked, 0 allowed (A)."
    ]
    assert warnings("tau", theirs, unit("elites", owner=OTHER), elites=2, loans=loans) == []
    assert warnings("tau", theirs, theirs, elites=2, loans=loans) == [
        "Army 2 lent 1 Elites choice, and you picked 2 of theirs."
    ]
