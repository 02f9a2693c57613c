import io
from dataclasses import asdict

import pytest
from django.urls import reverse
from django.utils.html import escape

from campaign.data.tile_icons import TILE_ICONS
from campaign.data.tiles import TILES
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.state.tiles import TileKind
from campaign.engine.steps.start import Start
from campaign.journal import history
from campaign.lobby.creating import save_tiles
from campaign.maps.drawing.icons import ICONS
from campaign.maps.feasibility import why_not
from campaign.models import Condition
from campaign.tiles.naming import free_slug
from campaign.web.files.raw import BadFile
from magranax.export import import_campaign
from tests.cast import HOSTILE, client_of, make_club
from tests.export.files import edited, exported, round_trip
from tests.reports.table import set_battle

MARSH = {"name": "marsh", "icon": "droplet", "colour": "#55D0C4", "points": 750}


def url(route, club, *args):
    return reverse(route, args=[club.campaign.slug, *args])


def add(club, **fields):
    return client_of(club.gm).post(url("tile-add", club), MARSH | fields)


def change(club, slug, **fields):
    shown = asdict(club.campaign.tile_kinds.get(slug=slug).kind)
    posted = shown | {f"initial-{name}": value for name, value in shown.items()} | fields
    return client_of(club.gm).post(url("tile", club, slug), posted)


def delete(club, slug):
    return client_of(club.gm).post(url("tile-delete", club, slug), follow=True)


def kind(club, slug):
    return club.game.board.tiles.get(slug)


def test_every_offered_icon_is_vendored_and_magranax_uses_only_those():
    assert {each.icon for each in TILES.values()} <= set(TILE_ICONS) <= ICONS.keys()


def test_a_tile_made_impassable_loses_the_effects_that_are_switched_off(club):
    add(club, spaceport_move="on")
    club.campaign.change_settings(use_moves=False)
    change(club, "marsh", points=800)
    assert kind(club, "marsh").spaceport_move
    change(club, "marsh", impassable="on")
    club.campaign.change_settings(use_moves=True)
    assert kind(club, "marsh").impassable
    assert club.game.uses.move_tiles == "spaceport"


def test_a_gm_adds_changes_and_deletes_a_tile(club):
    add(club, supply="on", briefing_line="No chariots.")
    assert kind(club, "marsh") == TileKind(
        "marsh", "marsh", "marshes", "droplet", "#55d0c4", 750, supply=True,
        briefing_line="No chariots.",
    )  # fmt: skip
    change(club, "marsh", name="fen", supply="")
    assert (kind(club, "marsh").plural, kind(club, "marsh").supply) == ("fens", False)
    assert club.campaign.entries.last().note == (
        "The tile “fen” was changed: name from “marsh” to “fen”; supply turned off."
    )
    assert "The tile “fen” is deleted." in delete(club, "marsh").text
    assert kind(club, "marsh") is None


def test_an_old_page_does_not_undo_another_gms_change(club):
    change(club, "hive", icon="castle")
    change(club, "hive", points=900, icon="building-2", **{"initial-icon": "building-2"})
    assert (kind(club, "hive").icon, kind(club, "hive").points) == ("castle", 900)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "Combat Bastion"}, "already has a tile called “combat bastion”"),
        ({"name": "\u200b"}, "Give the tile a name."),
        ({"other_names": "bog, Sp"}, "“Sp” already means the tile “spaceport”"),
        ({"icon": "log-in"}, "Select a valid choice"),
        ({"colour": "green"}, "Give a colour like"),
        ({"points": 0}, "Enter a whole number from 1 to"),
        ({"impassable": "on", "depth": "on"}, "Clear “Deeper attacks”"),
    ],
)
def test_a_bad_tile_is_refused_with_the_cause(club, fields, cause):
    answer = add(club, **fields)
    assert (answer.status_code, club.campaign.tile_kinds.count()) == (422, 10)
    assert cause in answer.text


def test_a_campaign_has_at_most_forty_kinds(club):
    save_tiles(club.campaign, [TileKind(f"k{n}", f"k{n}", f"k{n}s") for n in range(29)])
    assert add(club).status_code == 302
    assert "at most 40 kinds" in add(club, name="heath").text


def test_slugs_are_short_and_never_taken():
    assert free_slug("Лес", ["tile"]) == "tile-2"
    assert free_slug("King's High Road North", ["kings-high-road"]) == "kings-high-roa-2"


def test_a_tile_in_use_stays_and_the_page_says_where_it_is_used(club):
    page = delete(club, "master").text
    assert "1 hex of the map: A-" in page
    assert "The objectives of Space Marines (secondary) and Orks (secondary)" in page
    assert "Delete the tile" not in page
    club.campaign.hexes.filter(tile="master").update(tile="plain")
    assert "is in use, so it stays. The objectives of" in delete(club, "master").text
    Condition.objects.filter(tile="master").update(tile="x")
    delete(club, "master")
    assert kind(club, "master") is None


def test_a_tile_that_a_battle_counted_stays(club):
    club.play_until("attack")
    set_battle(club)
    attack = club.campaign.attacks.get()
    attack.defender_tiles["counts"]["marsh"] = 1
    attack.save()
    add(club)
    assert "The briefing of battle 1" in delete(club, "marsh").text
    assert kind(club, "marsh")


def test_the_plain_kind_stays_and_is_never_impassable(club):
    club.campaign.hexes.filter(tile="plain").update(tile="city")
    assert "every map needs a plain kind" in delete(club, "plain").text
    change(club, "plain", name="meadow", impassable="on")
    assert (kind(club, "plain").name, kind(club, "plain").impassable) == ("meadow", False)


def test_impassability_changes_under_no_owner_objective_or_map_in_play(club):
    add(club)
    marsh = club.campaign.hexes.filter(code="I-E4")
    marsh.update(tile="marsh", owner=1)
    assert "I-E4 would stay held" in change(club, "marsh", impassable="on").text
    assert "these objectives ask for: Chaos (primary)" in change(club, "x", impassable="on").text
    marsh.update(owner=None)
    change(club, "marsh", impassable="on")
    assert club.game.board.hexes["I-E4"].neighbours == []
    club.do(Start())
    assert "can no longer be made passable" in change(club, "marsh", impassable="").text
    assert change(club, "marsh", name="lake").status_code == 302
    assert (kind(club, "marsh").name, kind(club, "marsh").impassable) == ("lake", True)
    assert history.mismatches(club.campaign) == []


def test_an_effect_that_is_switched_off_is_not_offered_and_is_kept(db):
    club = make_club(use_choices=False, use_takeovers=False, term_move="voyage")
    page = client_of(club.gm).get(url("tile", club, "hive")).text
    assert "one voyage in each appraisal" in page
    assert "Primary HQ" not in page and "takeover dice" not in page
    change(club, "hive", points=900, choice="", takeover_bonus="")
    assert (kind(club, "hive").choice, kind(club, "hive").takeover_bonus) == ("primary_hq", True)


def test_the_campaigns_pages_follow_a_clubs_own_tile(club):
    club.play_until("attack")
    change(club, "plain", name="heath", briefing_line="Fog on a 6")
    change(club, "hive", name=HOSTILE, icon="anvil", colour="#ff0000")
    battle = set_battle(club)
    client, home = client_of(club.gm), club.campaign.get_absolute_url()
    assert "Fog on a 6" in client.get(battle.url).text
    routes = ("tiles", "map-editor", "rulebook", "factions")
    for path in (f"{home}?hex=I-E5", *(url(route, club) for route in routes)):
        page = client.get(path).text
        assert escape(HOSTILE) in page and HOSTILE not in page
    assert round_trip(club.campaign, club.gm.user).tile_kinds.get(slug="hive").icon == "anvil"


def test_an_impassable_hex_has_no_points_and_no_objective_may_ask_for_one(club):
    add(club, impassable="on")
    club.campaign.hexes.filter(code="I-E4").update(tile="marsh")
    assert "marshes are impassable" in why_not(club.game.board, HoldHexes(1, "marsh"))
    club.do(Start())
    page = client_of(club.gm).get(f"{club.campaign.get_absolute_url()}?hex=I-E4").text
    assert "Nobody can hold or cross it" in page and "<dt>Points</dt>" not in page
    form = reverse("admin:campaign_objective_change", args=[f"{club.campaign.slug}/orks/primary"])
    assert '<option value="marsh">Marsh</option>' in client_of(club.gm).get(form).text


def _set(table, place, **values):
    return lambda tables: tables[table][place].update(values)


def _many(tables):
    tables["tile_kinds"] += [tables["tile_kinds"][1] | {"slug": f"k{n}"} for n in range(31)]


def _held_and_impassable(tables):
    tables["tile_kinds"][1]["impassable"] = True
    tables["hexes"][0].update(tile="hive", owner=1)


def test_an_export_with_bad_tiles_is_refused_with_the_cause(club):
    data = exported(club.campaign)
    for edit, cause in [
        (_set("tile_kinds", 1, icon="dragon"), "the tile “hive” has the icon “dragon”"),
        (_set("tile_kinds", 1, colour='"/><a'), "the tile “hive” has the colour"),
        (_set("tile_kinds", 0, slug="grass"), "no plain kind"),
        (_set("tile_kinds", 0, impassable=True), "plain kind of tile is impassable"),
        (_set("tile_kinds", 2, slug="hive"), "two kinds of tile have the slug “hive”"),
        (_set("hexes", 0, tile="lava"), "has the unknown tile “lava”"),
        (_set("conditions", 0, tile="lava"), "an objective asks for the unknown tile “lava”"),
        (_held_and_impassable, "is impassable, but has an owner"),
        (_many, "41 kinds of tile, and the most is 40"),
    ]:
        with pytest.raises(BadFile, match=cause):
            import_campaign(io.BytesIO(edited(data, edit)), club.gm.user)


def test_a_new_tile_is_offered_a_colour_that_no_other_has(club):
    for name in ("marsh", "fen"):
        offered = client_of(club.gm).get(url("tile-add", club)).context["form"]["colour"].value()
        assert not club.campaign.tile_kinds.filter(colour=offered).exists()
        assert add(club, name=name, colour=offered).status_code == 302
