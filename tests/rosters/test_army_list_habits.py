"""Ways in which people, and list builders, write an army list."""

import pytest

from battles.rosters.files import read_army_list
from tests.rosters.lists import as_json


def read(text):
    return [(unit.name, unit.models) for unit in read_army_list(text.encode()).units]


def test_units_that_share_a_name_are_numbered_past_any_name_in_use():
    names = [name for name, _ in read("Name,Points\nMob,1\nMob 1,1\nMob,1\nBoss,1")]
    assert names == ["Mob 2", "Mob 1", "Mob 3", "Boss"]


def test_a_numbered_name_still_fits():
    assert all(len(name) <= 100 for name, _ in read("Name,Points\n" + f"{'a' * 100},1\n" * 2))


@pytest.mark.parametrize(
    "text",
    [
        "Unit;No.;Pts\nBoss;1;85\nMob;x20;180",
        "No.,Unit,Models,Pts\n7,Boss,1,85\n9,Mob,20,180",
        "No.,Unit,Pts\n1,Boss,85\n2,20x Mob,180",
        "Unit,Pts\nBoss,85\nMob x20,180",
    ],
)
def test_models_are_found_under_no_or_in_the_name_but_a_row_number_is_not_models(text):
    assert read(text) == [("Boss", 1), ("Mob", 20)]


def test_a_new_recruit_export_with_regiments_and_a_paid_formation():
    def entry(name, kind, category=None, points=None, number=1, **more):
        """New Recruit leaves out what is empty or zero."""
        if category:
            more["categories"] = [{"name": category, "primary": True}]
        if points:
            more["costs"] = [{"name": "pts", "typeId": "points", "value": points}]
        return {"name": name, "type": kind, "number": number, "from": "entry", **more}

    formation = entry(
        "Formation", "upgrade", "Army Composition", selections=[entry("Wedge", "upgrade", None, 10)]
    )
    spears = entry("Spears", "unit", "INFANTRY", 120, selections=[entry("S", "model", number=10)])
    regiment = {"name": "Regiment", "selections": [entry("Duke", "unit", "HERO", 150), spears]}
    force = {"selections": [formation], "forces": [regiment]}
    found = read_army_list(as_json({"costs": [{"name": "pts", "value": 280}], "forces": [force]}))
    assert [(u.name, u.models, u.points) for u in found.units] == [
        ("Duke", 1, 150),
        ("Spears", 10, 120),
    ]
    assert found.points == 280
    assert found.notes == ["“Formation” is not a unit. Its 10 points are in the total."]
