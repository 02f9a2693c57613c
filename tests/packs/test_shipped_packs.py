"""The realm of Tarrowmark, and the blank pack."""

import pickle
from collections import Counter
from random import Random

import pytest

from campaign.data.colours import COLOURS
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.state.factions import Aim, Role
from campaign.forecast.positions import position
from campaign.forecast.runs import play
from campaign.journal import store
from campaign.maps.feasibility import misfits
from campaign.models import Campaign
from tests.cast import Club, client_of, make_user
from tests.packs.reading import magranax_words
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


def test_the_blank_pack_asks_for_factions_before_players(organiser):
    blank = start(organiser, "blank")
    page = organiser.get("/c/winter/setup/").text
    assert "Build your setting" in page and "Invite your players" not in page
    newcomer = client_of(make_user("ann"))
    assert "no faction to pick yet" in newcomer.get(f"/join/{blank.invite}/").text


def test_an_invite_leads_to_the_realms_own_rules_until_it_is_revoked(realm, organiser):
    newcomer, rules = client_of(None), f"/join/{realm.invite}/rules/"
    assert rules in newcomer.get(f"/join/{realm.invite}/").text
    assert "The tithe wagons" in newcomer.get(rules).text
    organiser.post("/c/winter/setup/invite/", {"revoke": "1"})
    assert newcomer.get(rules).status_code == 404


@pytest.mark.slow
def test_no_page_of_the_realm_shows_a_magranax_word(organiser):
    realm = start(organiser, "tarrowmark", pace="turns", rosters="on")
    realm.change_settings(last_turn=2)
    Campaign.objects.update(secret="test")
    gm = realm.members.get()
    club = Club(realm, gm, gm, gm, Random(1))
    for faction, colour in zip(realm.factions.all(), COLOURS, strict=False):
        club.add_army(faction.slug, colour)
    assert magranax_words(realm) == []
    club.play_until("report")
    assert magranax_words(realm) == []
    club.play_until(lambda game: game.phase == "ended")
    assert magranax_words(realm) == []
