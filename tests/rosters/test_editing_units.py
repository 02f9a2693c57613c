"""An edit to a unit, a battle roster or a reward leaves the rest of the unit's record true."""

import pytest

from battles.models import Unit
from battles.rosters.rewards import stock
from tests.cast import client_of
from tests.desk.forms import Form, admin_url, at, text_of
from tests.reports.table import ORKS
from tests.rosters.barracks import after, field, press, record, recruit, settle, state


def edit(club, unit, **fields):
    Form(club.ann, at(club, "unit-edit", unit.number)).save(**fields)


def unit_page(club, unit):
    return text_of(client_of(club.ann).get(unit.get_absolute_url()))


def reward_form(club, number):
    stock(club.campaign)
    return Form(club.gm, f"/admin/battles/reward/{club.campaign.slug}/{number}/change/")


@pytest.fixture
def halved(battle, mob):
    field(battle, ORKS, mob)
    settle(battle)
    after(battle, ORKS, {mob: 5})
    return mob


@pytest.mark.parametrize(
    ("strengths", "models"), [([5], 5), ([8], 5), ([3], 3), ([20], 15), ([20, 12], 12)]
)
def test_a_new_full_strength_costs_no_living_model_that_fits(club, halved, strengths, models):
    for strength in strengths:
        edit(club, halved, full_strength=strength)
    assert record(halved).models == models
    assert "in battle 1, leaving 5" in unit_page(club, halved)


def test_a_smaller_unit_is_reinforced_to_its_new_strength(club, halved):
    edit(club, halved, full_strength=8)
    assert "Reinforced with 3 models" in press(club.ann, halved, "reinforce", models=9)
    assert record(halved).models == 8


def test_losses_entered_after_the_unit_shrank_are_not_taken_twice(club, battle, mob):
    field(battle, ORKS, mob)
    settle(battle)
    edit(club, mob, full_strength=5)
    after(battle, ORKS, {mob: 4})
    assert record(mob).models == 4


def test_a_unit_unticked_and_ticked_again_has_its_losses_and_xp_back(club, battle, mob):
    boss = recruit(club, ORKS, "Boss", "primary_hq", 1)
    field(battle, ORKS, mob, boss)
    settle(battle)
    after(battle, ORKS, {mob: 5, boss: 1})
    before = state(mob)
    field(battle, ORKS, boss)
    assert state(mob) == (0, 10)
    field(battle, ORKS, mob, boss)
    assert (state(mob), before[1]) == (before, 5)


def test_a_unit_that_owes_xp_after_a_correction_is_told_the_figures(club, battle, halved):
    halved.purchases.create(name="Stubborn", cost=record(halved).xp)
    after(battle, ORKS, {halved: 0})
    page = unit_page(club, halved)
    assert f"its battles now earn only {record(halved).earned} XP" in page
    assert "undone or amended" not in page


def test_a_renamed_reward_cannot_be_bought_again(club, mob):
    mob.purchases.create(name="Stubborn", cost=10)
    reward_form(club, 1).save(name="Steadfast")
    assert "already has that reward" in press(club.ann, mob, "buy", reward=1, cost=10)


def test_two_rewards_cannot_share_a_name(club):
    refusal = reward_form(club, 1).send(name="Marksmen")
    assert "already a reward called Marksmen" in text_of(refusal)


def test_editing_a_unit_keeps_an_exception_that_its_faction_has_lost(club):
    Form(club.gm, admin_url(club, "faction", "orks")).save(mobile="on")
    bikes = recruit(club, ORKS, exception="jetbikes")
    Form(club.gm, admin_url(club, "faction", "orks")).save(mobile=None)
    edit(club, bikes, name="Speed Freeks")
    assert Unit.objects.get().exception == "jetbikes"


@pytest.mark.parametrize("points", ["", "-5"])
def test_a_hero_is_declined_whatever_the_points_box_holds(club, points):
    boss = recruit(club, ORKS, "Boss", "primary_hq", 1)
    press(club.ann, boss, "ask")
    assert 'value="decline" formnovalidate' in client_of(club.gm).get(boss.get_absolute_url()).text
    assert "The request is declined" in press(club.gm, boss, "decline", points=points)
    assert Unit.objects.get().points == 100
