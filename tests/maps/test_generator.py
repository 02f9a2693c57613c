import io
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from django.core.management import CommandError, call_command

from campaign.data.presets import PRESETS
from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.hexes import (
    ConfirmHexes,
    HoldConnected,
    HoldHexes,
    HoldNamedHex,
    HoldShare,
)
from campaign.engine.conditions.sacrifices import MakeSacrifices
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Board, Hex, World, WorldKind, place_name
from campaign.engine.state.factions import Aim, Faction, Objective
from campaign.engine.state.game import Game
from campaign.engine.state.settings import Settings
from campaign.engine.state.tiles import PLAIN, TileKind
from campaign.engine.steps.start import Start
from campaign.journal import history
from campaign.maps.files import default_board, read_map, write_map
from campaign.maps.generating import CannotGenerate, Wishes, generate
from campaign.maps.generating.wishes import Plenty
from tests.cast import client_of, sent_twice
from tests.maps.test_map_pages import url

MAGRANAX = [faction for preset in PRESETS.values() for faction in preset.factions.values()]
KINDS = {
    kind.slug: kind
    for kind in (
        PLAIN,
        TileKind("wood", "wood", "woods"),
        TileKind("keep", "keep", "keeps", points=1500, lead_bonus=True),
        TileKind("port", "port", "ports", spaceport_move=True),
        TileKind("peak", "peak", "peaks", impassable=True),
        TileKind("lake", "lake", "lakes", impassable=True),
    )
}


def realm(kind=WorldKind.LAND):
    hexes = [Hex("R", 0, 1), Hex("R", 0, 2, KINDS["keep"], 1750, "Oldgate")]
    return Board([World("R", "Realm", kind, hexes)], KINDS)


def wanting(*conditions):
    return [Faction("f", "Folk", 3, {Aim.PRIMARY: Objective(conditions)})]


def assert_playable(board, factions):
    """Walks each world, and lets one army that holds everything show its progress."""
    for world in board.worlds.values():
        passable = [hex for hex in world.hexes if not hex.tile.impassable]
        reached, edge = {passable[0]}, [passable[0]]
        while edge:
            onward = set(edge.pop().neighbours) - reached
            reached |= onward
            edge += onward
        assert len(reached) == len(passable)
        for hex in passable:
            hex.owner, hex.held = 1, 99
    for faction in factions:
        army = Army(1, "All", faction, status=Status.PLAYING)
        game = Game(board, {1: army}, Settings())
        for condition in faction.conditions:
            if isinstance(condition, HoldHexes):
                goals = condition.goals(board)
                assert all(condition.progress(game, army, goal).met for goal in goals), condition
    assert any(hex.tile.is_plain for hex in board.hexes.values())


def any_condition(rng):
    kind = rng.choice([HoldHexes, HoldShare, HoldConnected, ConfirmHexes, HoldNamedHex])
    if kind is HoldNamedHex:
        return kind(hex=f"{rng.choice('RST')}-{place_name(rng.randrange(14), rng.randrange(14))}")
    tile, scope = rng.choice([None, "plain", "wood", "keep", "port"]), rng.choice(list(Scope))
    return kind(rng.randint(1, 15), tile, scope, rng.choice("RST") * (scope is Scope.WORLD))


@pytest.mark.parametrize("seed", range(60))
def test_any_objectives_can_be_met_on_connected_worlds(seed):
    rng = Random(seed)
    factions = wanting(MakeSacrifices(2), *(any_condition(rng) for _ in range(rng.randrange(9))))
    mix = {slug: rng.choice(list(Plenty)) for slug in KINDS if slug != "plain"}
    wishes = Wishes(rng.randint(20, 250), rng.randint(1, 6), mix)
    board = generate(realm(rng.choice(list(WorldKind))), factions, wishes, seed)
    written = write_map(board)
    assert write_map(read_map(written.encode(), "map.csv", tiles=KINDS).board) == written
    assert len(board.worlds) >= wishes.worlds
    assert len(board.hexes) >= wishes.hexes - len(board.worlds)
    assert_playable(board, factions)


def generate_map(*args):
    call_command("generate_map", *args, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


@pytest.mark.parametrize("armies", range(2, 13))
def test_the_command_prints_a_map_for_every_preset_that_a_seed_repeats(armies):
    printed = generate_map(f"--armies={armies}", f"--seed={armies}")
    assert printed == generate_map(f"--armies={armies}", f"--seed={armies}")
    assert printed != generate_map(f"--armies={armies}", f"--seed=-{armies}")
    board = read_map(printed.encode(), "map.csv").board
    assert 25 * armies <= len(board.hexes) <= max(25 * armies + 15, 125)
    assert Counter(hex.tile.slug for hex in board.hexes.values())["master"] == 1
    assert all(any(h.tile.spaceport_move for h in w.hexes) for w in board.worlds.values())
    assert_playable(board, MAGRANAX)


def test_the_command_refuses_too_few_or_too_many_armies():
    for armies in (1, 13):
        with pytest.raises(CommandError, match=f"from 2 to 12 armies, not {armies}"):
            generate_map(f"--armies={armies}")


def test_the_mix_is_as_asked():
    mix = {"wood": Plenty.VERY_MANY, "keep": Plenty.FEW, "port": Plenty.NEEDED, "peak": Plenty.MANY}
    board = generate(realm(), [], Wishes(200, 1, mix), 1)
    counts = Counter(hex.tile.slug for hex in board.hexes.values())
    assert counts == {"wood": 44, "keep": 7, "peak": 24, "plain": 125}


def test_worlds_and_named_hexes_keep_their_names():
    board = generate(default_board(), MAGRANAX, Wishes.usual(default_board(), 175), 1)
    was, now = default_board().hexes["I-E5"], board.hexes["I-E5"]
    assert (now.name, now.tile, now.points) == (was.name, was.tile, was.points)
    assert [hex.world for hex in board.hexes.values() if hex.tile.slug == "master"] == ["A"]
    assert board.worlds["A"].name == "Annaria"


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ([HoldHexes(1, "peak")], "Folk: the primary objective cannot be met. “Hold a peak"),
        ([HoldHexes(4000)], "more than 5,000 hexes"),
        ([HoldNamedHex(hex="R-A1"), HoldNamedHex(hex="R-A6000")], "more than 5,000 hexes"),
    ],
)
def test_objectives_that_no_map_could_meet_are_named(conditions, cause):
    wishes = replace(Wishes.usual(realm(), 50), mix={})
    with pytest.raises(CannotGenerate, match=cause):
        generate(realm(), wanting(*conditions), wishes, 1)


def look(club, query=""):
    return client_of(club.gm).get(f"{url('map-generator', club)}?{query}")


def use(club, shown, query):
    fields = {"seen": shown.context["seen"]}
    return client_of(club.gm).post(f"{url('map-generator', club)}?{query}", fields)


@pytest.mark.slow
def test_the_map_that_a_gm_saw_is_saved_once_and_can_be_played(club):
    club.campaign.hexes.filter(world__code="II", tile="city").update(description="Old", name="Vax")
    query = "armies=6&tile-city=220&seed=1&another=2"
    before, entries = write_map(club.game.board), club.campaign.entries.count()
    shown = look(club, query)
    assert shown.context["seen"] != look(club, "armies=6&tile-city=220&seed=1").context["seen"]
    assert write_map(club.game.board) == before
    address = f"{url('map-generator', club)}?{query}"
    sent_twice(client_of(club.gm), address, {"seen": shown.context["seen"]})
    assert write_map(club.game.board) == write_map(shown.context["preview"].board) != before
    assert club.campaign.entries.count() == entries + 1
    unique = club.campaign.hexes.get(description="Old")
    assert (unique.name, unique.tile, unique.world.code) == ("Vax", "city", "II")
    club.play_until("attack")
    assert history.mismatches(club.campaign) == []


def test_a_map_other_than_the_one_shown_is_not_saved(club):
    shown = look(club)
    club.campaign.tile_kinds.filter(slug="hive").update(points=1600)
    assert "The map was not saved" in use(club, shown, "").text
    shown = look(club)
    club.do(Start())
    assert "Play has begun" in use(club, shown, "").text
    assert club.campaign.hexes.count() == 173


def test_bad_wishes_are_marked_and_raised_ones_explained(club):
    assert "less than or equal to 12" in look(club, "armies=13").text
    assert "The map’s number is wrong" in look(club, "another=x").text
    assert "The objectives need 5 worlds" in look(club, "worlds=1").text
