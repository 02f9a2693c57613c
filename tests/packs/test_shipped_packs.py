"""The realm of Tarrowmark, and the blank pack."""

import pickle
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaign.data.colours import COLOURS
from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.state.factions import Aim, Role
from campaign.forecast.positions import position
from campaign.forecast.runs import play
from campaign.journal import store
from campaign.maps.feasibility import misfits
from campaign.models import Campaign, Night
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


def test_no_setting_of_an_untouched_blank_campaign_is_marked_as_unusual(organiser):
    campaign = start(organiser, "blank")
    settings = f"/admin/campaign/campaign/{campaign.slug}/change/"
    page = organiser.get(settings).text
    assert "Usual: 2 turns" in page
    assert "from the usual" not in page


def test_with_no_faction_yet_the_gm_is_led_to_add_one(organiser):
    slug = start(organiser, "blank").slug
    for page in ("seats/add/", "desk/"):
        assert f"/faction/add/?campaign={slug}" in organiser.get(f"/c/{slug}/{page}").text
    night = organiser.get(f"/c/{slug}/battles/club-night/").text
    assert "Nobody has joined yet." in night
    assert "Save who is coming" not in night


def test_a_map_with_owners_is_refused_clearly_while_there_is_no_faction(organiser):
    slug = start(organiser, "blank").slug
    rows = b"world,kind,code,hex,tile,points,owner\nLand,land,L,A1,plain,500,orks\n"
    file = SimpleUploadedFile("map.csv", rows)
    page = organiser.post(f"/c/{slug}/desk/map/import/", {"file": file}).text
    assert "Row 2: the owner “orks” is not known, because the campaign has no factions" in page


def test_a_calendar_made_later_offers_the_nights_that_the_gm_asked_for(organiser):
    slug = start(organiser, "blank", nights=6, first="").slug
    assert organiser.get(f"/c/{slug}/desk/calendar/").context["plan_form"]["nights"].value() == 6


def test_a_new_season_may_be_as_long_as_a_calendar(organiser):
    first = timezone.localdate() + timedelta(days=7)
    campaign = start(organiser, "blank", nights=100, first=first, at="19:00")
    assert Night.objects.count() == campaign.last_turn == 100
