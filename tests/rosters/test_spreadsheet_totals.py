"""Spreadsheets with columns and rows of totals."""

import pytest

from tests.rosters.lists import column, sample


@pytest.mark.parametrize(
    "sheet",
    [
        sample("cost-and-total.csv"),
        sample("points-and-total.csv"),
        "Unit,Models,Total Points\nBig Boss,1,90\nMob,20,180",
        "Unit,Models,Points per model\nBig Boss,1,90\nMob,20,9",
        "Unit,Models,Points,Total\nBig Boss,1,90,90\nMob,20,180,270",
        "Unit,Models,Cost,Total\nBig Boss,1,90,90\nMob,20,9,270\nTotal,21,,270",
    ],
    ids=["cost", "points", "only totals", "only each", "running", "running, from each"],
)
def test_a_unit_costs_what_all_its_models_cost(check_roster, sheet):
    found = check_roster(sheet)
    assert (column(found, "points"), found["points"], found["notes"]) == ([90, 180], 270, [])


def test_a_total_that_is_not_the_product_is_used_and_pointed_out(check_roster):
    found = check_roster("Unit,Qty,Cost,Total\nMob,20,9,195")
    assert found["points"] == 195
    assert "Row 2: the total is not the points times the models" in found["notes"][0]


def test_section_totals_and_limits_are_no_units(check_roster):
    found = check_roster(sample("section-totals.csv"))
    assert (column(found, "name"), found["points"]) == (["Big Boss", "Mob"], 260)


def test_a_unit_may_be_called_total_something(check_roster):
    found = check_roster("Name,Points\nBoss,90\nTotal HQ,90\nTotal Carnage,170")
    assert column(found, "name") == ["Boss", "Total Carnage"]


def test_a_row_with_its_own_role_and_models_is_a_unit_whatever_its_name(check_roster):
    rows = ["Boyz,Troops,10,90", "Total Carnage,Elites,5,90", "Spare,HQ,1,50", "Max,HQ,1,60"]
    checked = check_roster("\n".join(["name,role,models,points", *rows, "Limit,,,500"]))
    assert [unit["points"] for unit in checked["units"]] == [90, 90, 50, 60]
    assert "Limit" in str(checked)
