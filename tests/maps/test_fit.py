import pytest

from campaign.data.factions import FACTIONS
from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.hexes import (
    ConfirmHexes,
    HoldConnected,
    HoldHexes,
    HoldNamedHex,
    HoldShare,
)
from campaign.engine.conditions.sacrifices import MakeSacrifices
from campaign.engine.state.factions import Aim, Faction, Objective
from campaign.maps.feasibility import misfits, why_not
from campaign.maps.files import default_board, read_map

BOARD = read_map(
    b"""world,kind,code,hex,tile,points
    Ka,planet,K,A1,city,500
    Ka,planet,K,A2,city,500
    Ka,planet,K,A4,city,500
    Lo,planet,L,A1,sensor,500
    Mu,moon,M,A1,hive,500""",
    "map.csv",
).board


def test_every_objective_fits_the_default_map():
    assert misfits(default_board(), FACTIONS.values()) == []


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        (HoldHexes(4, "city", Scope.WORLD, "K"), "Ka has only 3 cities"),
        (HoldHexes(1, None, Scope.WORLD, "II"), "no world has the code II"),
        (HoldHexes(1, "sensor", Scope.EACH_PLANET), "Ka has no sensor arrays"),
        (HoldHexes(5, None, Scope.PLANETS), "the planets have only 4 hexes"),
        (HoldShare(50, "hive", Scope.EACH_PLANET), "the planets have no hives"),
        (HoldConnected(3, "city"), "no group larger than 2"),
        (HoldNamedHex(hex="K-A3"), "no such hex"),
        (ConfirmHexes(7), "the map has only 5 hexes"),
        (MakeSacrifices(5), "no plain hex"),
    ],
)
def test_an_impossible_condition_is_given_with_its_reason(condition, reason):
    assert reason in why_not(BOARD, condition)


@pytest.mark.parametrize(("one_is_enough", "impossible"), [(True, 0), (False, 1)])
def test_an_objective_with_another_way_to_meet_it_fits(one_is_enough, impossible):
    conditions = HoldNamedHex(hex="K-A3"), HoldConnected(2, "city")
    objectives = {Aim.PRIMARY: Objective(conditions, any_condition=one_is_enough)}
    assert len(misfits(BOARD, [Faction("squats", "Squats", 3, objectives)])) == impossible
