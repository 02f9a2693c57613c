"""From a battle's rosters to the Eragorn tracker."""

import json
from urllib.parse import unquote

import pytest

from tests.cast import client_of, shared_club
from tests.odds.test_from_a_battle import link
from tests.odds.test_pages import words
from tests.reports.table import ORKS, TAU, set_battle
from tests.rosters.barracks import field, recruit


@pytest.fixture
def club(db):
    club = shared_club(rosters=True)
    club.campaign.ruleset = "eragorn"
    club.campaign.save(update_fields=["ruleset"])
    return club


@pytest.fixture
def battle(club, war):
    """Ann's roster is in: three archers left of ten, and a unit that no builder made."""
    battle = set_battle(club)
    recipe = "eragorn/warriors?models=10&options=bow&options=shield"
    archers = recruit(club, ORKS, "Archers <b>#1", full_strength=3, recipe=recipe)
    field(battle, ORKS, archers, recruit(club, ORKS, "Grots"))
    return battle


def linked(member, battle):
    address = link(client_of(member).get(battle.url), "Track the models")
    units = json.loads(unquote(address.partition("#")[2]))["units"]
    return [(each["name"], each["kind"], each["count"], each["options"]) for each in units]


def brom_arrives(club, battle):
    field(
        battle,
        TAU,
        recruit(club, TAU, "Brom", full_strength=1, recipe="eragorn/brom?options=horse"),
    )


def test_the_link_has_only_the_built_units_that_the_viewer_may_see(club, battle):
    archers = ("Archers <b>#1", "warriors", 3, ["bow", "shield"])
    assert linked(club.ann, battle) == [archers]
    assert linked(club.bob, battle) == []
    assert "Grots did not come from an Eragorn builder" in words(
        client_of(club.ann).get(battle.url)
    )
    brom_arrives(club, battle)
    assert linked(club.bob, battle) == [("Brom", "brom", 1, ["horse"]), archers]


def test_another_game_has_no_tracker(club, war):
    club.campaign.ruleset = "vengis-9"
    club.campaign.save(update_fields=["ruleset"])
    assert "Track the models" not in client_of(club.ann).get(set_battle(club).url).text


def test_a_roster_is_warned_of_a_third_razac(club, battle):
    hunters = [
        recruit(club, TAU, f"Hunters {n}", full_strength=n, recipe=f"eragorn/razac?models={n}")
        for n in (1, 2)
    ]
    field(battle, TAU, *hunters)
    warning = "Ra'zac: 3 models picked, and the game allows a force 2."
    assert warning in words(client_of(club.bob).get(battle.url))
