"""The realm of Tarrowmark, and the blank pack."""

import pickle
from collections import Counter

import pytest

from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.state.factions import Aim, Role
from campaign.forecast.positions import position
from campaign.forecast.runs import play
from campaign.journal import store
from campaign.maps.feasibility import misfits
from tests.packs.starting import packed, start


@pytest.fixture
def realm(organiser):
    return start(organiser, "tarrowmark")


@pytest.mark.parametrize("slug", ["tarrowmark", "blank"])
def test_a_shipped_pack_can_be_shared_again(organiser, slug):
    data = packed(start(organiser, slug))
    assert packed(start(organiser, data)) == data


def test_every_faction_is_whole_and_has_only_abilities_that_a_gm_is_offered(realm):
    factions = store.load_factions(realm).values()
    offered = {each.key for each in ABILITIES if each.is_offered(realm.settings)}
    assert len(factions) == 6
    for faction in factions:
        assert faction.backstory and all(faction.forces[role] for role in Role)
        assert faction.objectives.keys() == set(Aim)
        assert faction.abilities and faction.ability_numbers.keys() <= offered
    assert misfits(store.load_board(realm), factions) == []


def test_each_land_can_be_walked_from_its_harbour_and_every_tile_is_used(realm):
    board = store.load_board(realm)
    for world in board.worlds.values():
        reached = [next(hex for hex in world.hexes if hex.tile.spaceport_move)]
        for hex in reached:
            reached += [near for near in hex.neighbours if near not in reached]
        assert set(reached) == {hex for hex in world.hexes if not hex.tile.impassable}
    assert {hex.tile.slug for hex in board.hexes.values()} == board.tiles.keys()


def test_every_town_keep_and_harbour_has_a_name(realm):
    built = realm.hexes.exclude(tile__in=["plain", "forest", "fen", "farm", "mountain", "lake"])
    assert list(built.filter(name="")) == []


@pytest.mark.slow
def test_the_realms_seasons_end_and_no_faction_wins_half_of_them(realm):
    frozen = pickle.dumps(position(realm, from_start=True))
    runs = [play(frozen, 1, number) for number in range(30)]
    assert all(run.finished and run.turns == 10 for run in runs)
    champions = Counter(n for run in runs for n, army in run.armies.items() if army.champion)
    assert max(champions.values()) < 15
    met = {(n, aim) for run in runs for n, army in run.armies.items() for aim in army.completed}
    assert len(met) == 12


def test_the_blank_pack_has_one_plain_land_and_nothing_else(organiser):
    blank = start(organiser, "blank")
    assert [world.kind for world in blank.worlds.all()] == ["land"]
    assert [kind.slug for kind in blank.tile_kinds.all()] == ["plain"]
    assert not (blank.factions.exists() or blank.artifacts.exists() or blank.missions.exists())
