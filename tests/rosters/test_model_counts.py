"""The units and models in BattleScribe and New Recruit files."""

import tracemalloc

import pytest
from django.core.management import CommandError

from tests.rosters.lists import as_json, as_ros, column, pick, roster, sample


def profiled(selection, kind="Unit", name=None):
    return selection | {"profiles": [{"name": name or selection["name"], "typeName": kind}]}


def test_squads_are_counted_however_the_catalogue_types_their_models(check_roster):
    assert column(check_roster(sample("models.ros")), "models") == [10, 20, 5]


RIDERS = pick("Rider", "model", number=5)
HORSES = pick("Horse", "model", number=5) | {"subType": "mount"}
FIVE_MODELS = {
    "mounts beside their riders": [RIDERS, HORSES],
    "mounts within their riders": [RIDERS | {"selections": [HORSES]}],
    "crew": [RIDERS, profiled(pick("Driver", "model", number=2)) | {"subType": "crew"}],
    "a champion": [RIDERS, profiled(pick("Champion", "upgrade")) | {"subType": "command"}],
    "a steed with a profile": [
        profiled(RIDERS) | {"selections": [profiled(pick("Elk", "upgrade"))]}
    ],
    "a group": [pick("4 Riders and a Chief", "upgrade", 0, RIDERS)],
    "a batch of two kinds": [pick("1 Chief and 4 Lancers", "model")],
    "named after the unit": [pick("Chief", "model"), pick("Rider w/ bow", "upgrade", number=4)],
    "weapons named after the unit": [RIDERS, pick("Rider lance", "upgrade", number=5)],
}


@pytest.mark.parametrize("write", [as_ros, as_json])
@pytest.mark.parametrize("way", FIVE_MODELS)
def test_only_models_are_counted(check_roster, way, write):
    unit = pick("Riders", "unit", 100, *FIVE_MODELS[way], category="Core")
    assert column(check_roster(write(roster(unit))), "models") == [5]


def test_a_reinforced_batch_is_doubled(check_roster):
    parts = pick("10 Ghosts", "model", 110), pick("Reinforced", "upgrade", 110)
    assert column(check_roster(as_ros(roster(pick("Ghosts", "unit", 0, *parts)))), "models") == [20]


def test_a_squad_whose_models_are_not_given_is_marked_as_a_guess(check_roster):
    units = pick("Mob", "unit", 90, category="Troops"), pick("Boss", "unit", 90, category="HQ")
    assert column(check_roster(as_ros(roster(*units))), "models_guessed") == [True, False]


def test_a_hero_and_his_warband_are_separate_units(check_roster):
    spears = pick("Spearman", "upgrade", 0, pick("Warrior", "model", 48, number=6))
    bows = pick("Archer", "upgrade", 0, pick("Warrior", "model", 36, number=4))
    hero = pick("Aldred", "model", 70, pick("Horse", "upgrade", 10))
    both = hero, pick("Warband", "upgrade", 0, spears, bows)
    found = check_roster(as_ros(roster(pick("Aldred", "upgrade", 0, *both, category="Hero"))))
    assert column(found, "name") == ["Aldred", "Warband of Aldred"]
    assert (column(found, "models"), column(found, "points")) == ([1, 10], [80, 84])


def test_faction_terrain_is_no_unit_but_its_points_count(check_roster):
    shrine = pick("Shrine", "unit", 20, pick("Shrine", "model"), category="FACTION TERRAIN")
    found = check_roster(as_json(roster(pick("Boss", "model", 90), shrine, total=110)))
    assert (column(found, "name"), found["points"]) == (["Boss"], 110)


@pytest.mark.parametrize(
    ("category", "role"),
    [
        ("Regimental Leader", "primary_hq"),
        ("Command", "primary_hq"),
        ("High Command", "primary_hq"),
        ("Rare", "support"),
        ("Core Units", "basic"),
    ],
)
def test_more_categories_have_a_role(check_roster, category, role):
    found = check_roster(as_ros(roster(pick("A", "model", 10, category=category))))
    assert column(found, "role") == [role]


def test_json_full_of_empty_entries_is_refused_before_it_is_parsed(check_roster):
    data = b'{"roster":{"forces":[{"selections":[' + b"{}," * 6_500_000 + b"{}]}]}}"
    tracemalloc.start()
    try:
        with pytest.raises(CommandError, match="more than 1,000,000 values"):
            check_roster(data)
        assert tracemalloc.get_traced_memory()[1] < 5 * len(data)
    finally:
        tracemalloc.stop()
